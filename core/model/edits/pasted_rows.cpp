#include "core/model/edits/pasted_rows.hpp"

#include <unordered_map>
#include <utility>

#include "core/model/edits/pasted_constants.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/syntax/json_lexer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

struct PastedRow {
  std::string key;
  /// Empty for a row of column titles.
  std::string number;
  std::size_t end = 0;
};

using PastedRows = std::map<Table, std::vector<PastedRow>>;

/// An editor may have turned the tab into spaces.
std::optional<PastedRow> pasted_row_at(std::string_view text, std::size_t begin) {
  std::string_view row = trim(text.substr(begin, text.find_first_of("\r\n\"{}[]:", begin) - begin));
  if (row.ends_with(',')) row.remove_suffix(1);
  const std::size_t gap = contains(row, "\t") ? row.find('\t') : row.find(' ');
  if (gap == kNotFound || (is_ascii(row[0]) && !is_word(row[0]))) return std::nullopt;
  const std::string_view cell = trim(row.substr(gap));
  PastedRow pasted{std::string(trim(row.substr(0, gap))), json_spelling_of_number(cell).value_or(""),
                   Span::within(text, row).end};
  const bool is_titles = row[gap] == '\t' && !contains(pasted.key, ".") && consists_of(cell, is_alpha);
  return !pasted.number.empty() || is_titles ? std::optional(pasted) : std::nullopt;
}

/// Takes the rows out of a text, which leaves JSON if they were its only fault.
class RowExtractor {
 public:
  explicit RowExtractor(std::string_view text) : text_(text) {
    for (JsonToken token = read_json_token(text, 0); token.kind != TokenKind::End;) {
      const std::size_t end = take_row(token).value_or(token.span.end);
      if (end != taken_end_ && token.kind != TokenKind::Comma) keep(token);
      if (token.kind == TokenKind::Comma && taken_end_ > 0) taken_end_ = end;
      token = read_json_token(text, end);
    }
  }

  const PastedRows& rows() const { return rows_; }
  const std::vector<std::pair<Table, ConstantRun>>& constants() const { return constants_; }
  std::string remaining_text() const { return apply_edits(text_, removals_); }

 private:
  using TokenKind = JsonToken::Kind;

  /// Returns where the row ends, if one starts at the token.
  std::optional<std::size_t> take_row(const JsonToken& token) {
    const bool is_table = depth_ == 2 && (field_ == name_of(Table::Values) || field_ == name_of(Table::Open));
    if (!is_table || token.kind != TokenKind::Word || kept_kind_ == TokenKind::Colon) return std::nullopt;
    // In `16 * 30`, all of it is one value.
    if (kept_kind_ == TokenKind::Word && skip_while(text_, kept_end_, is_blank) == token.span.begin)
      return std::nullopt;
    const Table table = field_ == name_of(Table::Open) ? Table::Open : Table::Values;
    if (const auto end = take_constants(table, token.span.begin)) return taken_end_ = *end;
    const auto row = pasted_row_at(text_, token.span.begin);
    if (!row || (row->number.empty() && taken_end_ > 0)) return std::nullopt;
    if (!row->number.empty()) rows_[table].push_back(*row);
    return taken_end_ = row->end;
  }

  std::optional<std::size_t> take_constants(Table table, std::size_t begin) {
    // Comments that led to no constant are not read again for each of their words.
    if (begin < searched_end_) return std::nullopt;
    ConstantRun run = read_constants(text_, begin);
    searched_end_ = run.end;
    if (run.constants.empty()) return std::nullopt;
    constants_.emplace_back(table, std::move(run));
    return searched_end_;
  }

  void keep(const JsonToken& token) {
    if (taken_end_ > 0) {
      const bool needs_comma = kept_kind_ != TokenKind::OpenBrace && token.kind != TokenKind::CloseBrace;
      removals_.push_back({{kept_end_, std::exchange(taken_end_, 0)}, needs_comma ? "," : ""});
    }
    if (depth_ == 1 && token.kind == TokenKind::String) field_ = token.string;
    if (token.kind == TokenKind::OpenBrace || token.kind == TokenKind::OpenBracket) ++depth_;
    if (token.kind == TokenKind::CloseBrace || token.kind == TokenKind::CloseBracket) --depth_;
    kept_kind_ = token.kind;
    kept_end_ = token.span.end;
  }

  std::string_view text_;
  int depth_ = 0;
  std::string field_;
  TokenKind kept_kind_ = TokenKind::End;
  std::size_t kept_end_ = 0;
  /// The end of the rows and commas since the last token that stays, or 0 when there is no row among them.
  std::size_t taken_end_ = 0;
  std::size_t searched_end_ = 0;
  PastedRows rows_;
  std::vector<std::pair<Table, ConstantRun>> constants_;
  std::vector<TextEdit> removals_;
};

/// A key that exists keeps its place and its table. Of two rows for one key, the later counts.
std::vector<TextEdit> edits_for_rows(const EditableJson& tuning, const PastedRows& pasted) {
  std::unordered_map<std::string_view, Span> existing;
  for (const Table table : {Table::Open, Table::Values}) {
    for (const JsonValue& entry : tuning.root[name_of(table)].members()) existing[entry.key] = entry.span;
  }
  std::unordered_map<std::string_view, const PastedRow*> last_rows;
  for (const auto& [table, rows] : pasted) {
    for (const PastedRow& row : rows) last_rows[row.key] = &row;
  }

  std::vector<TextEdit> edits;
  for (const auto& [table, rows] : pasted) {
    std::vector<NewJsonChild> added;
    for (const PastedRow& row : rows) {
      if (last_rows[row.key] != &row) continue;
      if (existing.contains(row.key)) {
        edits.push_back({existing[row.key], row.number});
      } else {
        added.push_back({row.key, row.number});
      }
    }
    Change change = add_entries(tuning, table, added).value_or(Change());
    for (TextEdit& edit : change.edits[tuning.file.path]) edits.push_back(std::move(edit));
  }
  return edits;
}

/// Adds a row for each constant, and says what that costs.
Absorption add_constant_rows(const Design& design, const RowExtractor& extractor, const JsonValue& tuning,
                             PastedRows& rows) {
  Absorption absorption{.has_constants = !extractor.constants().empty()};
  std::vector<CodeConstant> constants;
  std::vector<Table> tables;
  for (const auto& [table, run] : extractor.constants()) {
    constants.insert(constants.end(), run.constants.begin(), run.constants.end());
    tables.resize(constants.size(), table);
    absorption.drops_text |= run.has_comments;
  }
  const std::vector<ConstantEntry> entries = entries_for_constants(constants, tuning);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    absorption.drops_text |= entries[i].formula.empty() && entries[i].value != constants[i].expression;
    if (!is_number(entries[i].value)) ++absorption.uncomputed;
    if (!entries[i].key.empty() && !entries[i].is_figure) rows[tables[i]].push_back({entries[i].key, entries[i].value});
  }
  absorption.drops_text |= !add_constant_formulas(design, entries, absorption.change);
  return absorption;
}

}  // namespace

std::optional<Absorption> absorb_pasted_rows(const Design& design, const File& tuning_file) {
  const RowExtractor extractor(tuning_file.text());
  if (extractor.rows().empty() && extractor.constants().empty()) return std::nullopt;
  const std::string text = extractor.remaining_text();
  const JsonDocument document = parse_json(text);
  if (document.error) return std::nullopt;
  const EditableJson tuning{tuning_file, document.root, {text, document.root}};
  PastedRows rows = extractor.rows();
  Absorption absorption = add_constant_rows(design, extractor, document.root, rows);
  absorption.change.add(tuning_file.path,
                        difference(tuning_file.text(), apply_edits(text, edits_for_rows(tuning, rows))));
  return absorption;
}

}  // namespace opengdd
