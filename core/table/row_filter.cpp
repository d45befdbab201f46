#include "core/table/row_filter.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <iterator>
#include <set>
#include <string>

#include "core/compute/build.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/record_finder.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

struct ColumnCondition {
  std::string_view column;
  std::string_view sign;
  std::string_view value;
};

/// Empty when no comparison sign starts there.
std::string_view sign_at(std::string_view text, std::size_t offset) {
  for (const std::string_view sign : {"==", "!=", "<=", ">=", "=", "<", ">"}) {
    if (text.substr(offset).starts_with(sign)) return sign;
  }
  return {};
}

/// Without a sign, all of the text is its `column`.
ColumnCondition first_comparison_in(std::string_view text) {
  std::size_t offset = 0;
  while (offset < text.size() && sign_at(text, offset).empty()) ++offset;
  const std::string_view sign = sign_at(text, offset);
  return {trim(text.substr(0, offset)), sign, trim(text.substr(offset + sign.size()))};
}

/// `--where` takes one condition. A filter may also have bare words, and quotation marks that only join them.
enum class FilterSyntax : std::uint8_t { OneCondition, Words };

/// Null unless the text is meant as a formula: it is a sound test, or has what no plain comparison has. A column that
/// is compared with a number stays a plain comparison, in which an empty cell differs from every number.
const FormulaLine* formula_in(const Design& design, const TableLayout& layout, std::string_view text,
                              FilterSyntax syntax) {
  const auto [name, sign, value] = first_comparison_in(text);
  const auto column = column_named(layout, name);
  const bool has_words = syntax == FilterSyntax::Words;
  const bool is_one_text = has_words && value.starts_with('"') && value.find('"', 1) + 1 == value.size();
  if (layout.is_tuning() || (column && !sign.empty() && (value.empty() || is_cell_number(value) || is_one_text)))
    return nullptr;
  const FormulaLine& line = default_build(design).ask(text, layout.collection);
  const bool is_test = line.is_sound() && !line.is_view() && line.result_type().kind == FormulaType::Kind::Truth;
  const bool joins_tests =
      !first_comparison_in(value).sign.empty() && (contains(value, " and ") || contains(value, " or "));
  if (is_test || joins_tests || (sign != "=" && value.find_first_of(has_words ? "'" : "'\"") == 0)) return &line;
  if (has_words) return !column && !sign.empty() && contains(name, "(") && !contains(name, "\"") ? &line : nullptr;
  const bool has_arithmetic = column
                                  ? layout.columns[*column].is_numeric() && value.find_first_of("*/^(+") != kNotFound &&
                                        std::ranges::any_of(value, is_alpha)
                                  : name.find_first_of(" (.+*/^") != kNotFound;
  return has_arithmetic ? &line : nullptr;
}

/// As a formula's `where` does, it leaves out the records that lack a field which it reads.
Result<> keep_rows_by_formula(const Design& design, const TableLayout& layout, const FormulaLine& line,
                              std::vector<TableRow>& rows) {
  if (!line.is_sound()) return Failure{line.fault + '.'};
  std::vector<TableRow> kept;
  for (const TableRow& row : rows) {
    const Record record{layout.collection, row.id, value_of(design, names::Record{layout.collection, row.id})};
    const Evaluation result = default_build(design).evaluate(line, &record);
    if (result.lack && (result.lack->kind == Lack::Kind::AbsentField || result.lack->kind == Lack::Kind::NoGuess))
      continue;
    if (result.lack)
      return Failure{fmt::format("For `{}`, the condition has no result: {}.", row.id, result.lack->words())};
    if (!result.truth())
      return Failure{
          fmt::format("A condition must be true or false, but for `{}` this is {}.", row.id, shortened(result.text()))};
    if (result.truth() == true) kept.push_back(row);
  }
  rows = std::move(kept);
  return {};
}

std::string caseless(std::string_view text) { return lower_case_of(decomposed(text)); }

bool holds_text(const Value& value, const std::set<std::string>& folded) {
  const auto holds_it = [&](const Value& part) { return holds_text(part, folded); };
  if (value.is_text()) return folded.contains(folded_name(value.text()));
  return std::ranges::any_of(value.is_list() ? value.items() : value.members(), holds_it);
}

/// The ways in which a cell may say `wanted`, as `folded_name` gives them.
std::set<std::string> spellings_in(const View& view, const TableColumn& column, std::string_view wanted) {
  std::set<std::string> spellings{folded_name(wanted)};
  const FieldSpec* link = column.type == ColumnType::List ? short_entry_of(*column.spec).thing : column.spec;
  if (link != nullptr && link->type == FieldType::Link)
    std::ranges::transform(RecordFinder(view).find(link->to, wanted), std::inserter(spellings, spellings.end()),
                           folded_name);
  return spellings;
}

/// Numbers compare with numbers and text with text. An empty cell is neither more nor less than anything.
std::partial_ordering order_of(const TableColumn& column, const Value& value, std::string_view wanted,
                               const Result<double>& number) {
  if (value.is_number() && number) return value.number() <=> *number;
  if (!value.is_text() || value.text().empty()) return std::partial_ordering::unordered;
  if (!number) return caseless(text_of_cell(column, value)).compare(caseless(wanted)) <=> 0;
  const auto written = read_cell_number(value.text(), DecimalMark::Unknown);
  return written ? *written <=> *number : std::partial_ordering::unordered;
}

Result<> keep_rows_meeting(const View& view, const TableLayout& layout, const ColumnCondition& condition,
                           std::vector<TableRow>& rows) {
  const std::string_view sign = condition.sign;
  const std::string_view wanted = condition.value;
  const auto index = column_named(layout, condition.column);
  if (!index) return index.error();
  const TableColumn& column = layout.columns[*index];
  const bool is_equality = is_one_of(sign, {"=", "==", "!="});
  if (!is_equality && wanted.empty()) return Failure{fmt::format("`{} {}` needs a value after it.", column.name, sign)};

  const auto number = read_cell_number(wanted, DecimalMark::Unknown);
  std::set<std::string> spellings = spellings_in(view, column, wanted);
  // `name==x` may also be `=` and a text that starts with that sign.
  if (sign == "==") spellings.insert(folded_name(fmt::format("={}", wanted)));
  const auto is_equal = [&](const TableRow& row) {
    const Value value = row.in_force(*index);
    if (value.is_number()) return number && *number == value.number();
    return holds_text(value, spellings) || equals_ignoring_case(text_of_cell(column, value), wanted);
  };
  const bool needs_no_number =
      is_equality && (is_one_of(wanted, {"", kNoGuess}) || std::ranges::any_of(rows, is_equal));
  if (column.is_numeric() && !number && !needs_no_number)
    return Failure{fmt::format("`{}` holds numbers. {}", column.name, number.error().reason)};

  std::erase_if(rows, [&](const TableRow& row) {
    if (is_equality) return is_equal(row) == (sign == "!=");
    const auto order = order_of(column, row.in_force(*index), wanted, number);
    if (std::is_eq(order)) return !sign.ends_with('=');
    return sign.starts_with('<') ? !std::is_lt(order) : !std::is_gt(order);
  });
  return {};
}

void keep_rows_holding(const TableLayout& layout, std::string_view word, std::vector<TableRow>& rows) {
  const std::string wanted = caseless(word);
  std::erase_if(rows, [&](const TableRow& row) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (contains(caseless(shown_text_of_cell(layout.columns[i], row.in_force(i))), wanted)) return false;
    }
    return true;
  });
}

/// Reads a filter from left to right, past the blanks between its parts.
class FilterScanner {
 public:
  explicit FilterScanner(std::string_view text) : text_(text), offset_(skip_white_space(text, 0)) {}

  bool is_at_end() const { return offset_ == text_.size(); }

  /// Up to a blank or a sign.
  std::string word() { return take(true); }

  /// Empty when none comes next.
  std::string_view sign() {
    const std::string_view sign = sign_at(text_, offset_);
    follows_blank_ = skip_white_space(text_, offset_ + sign.size()) > offset_ + sign.size();
    offset_ = skip_white_space(text_, offset_ + sign.size());
    return sign;
  }

  /// What follows a sign, up to a blank. In `weight= kind=food`, `weight` has none.
  std::string value() {
    FilterScanner ahead = *this;
    const bool starts_condition = follows_blank_ && !ahead.word().empty() && !ahead.sign().empty();
    return starts_condition ? "" : take(false);
  }

 private:
  std::string take(bool ends_at_sign) {
    std::string taken;
    for (bool is_quoted = false; !is_at_end(); ++offset_) {
      const bool is_end = is_space(text_[offset_]) || (ends_at_sign && !sign_at(text_, offset_).empty());
      if (is_end && !is_quoted) break;
      if (text_[offset_] == '"') {
        is_quoted = !is_quoted;
      } else {
        taken += text_[offset_];
      }
    }
    offset_ = skip_white_space(text_, offset_);
    return taken;
  }

  std::string_view text_;
  std::size_t offset_;
  bool follows_blank_ = false;
};

}  // namespace

Result<> keep_rows_where(const Design& design, const TableLayout& layout, std::string_view condition,
                         std::vector<TableRow>& rows) {
  if (const auto* formula = formula_in(design, layout, condition, FilterSyntax::OneCondition))
    return keep_rows_by_formula(design, layout, *formula, rows);
  const ColumnCondition first = first_comparison_in(condition);
  if (!first.sign.empty()) return keep_rows_meeting(design, layout, first, rows);
  return Failure{fmt::format("`{}` compares nothing. Write it as `kind=food` or `price>10`.", shortened(condition))};
}

Result<> keep_rows_matching(const Design& design, const TableLayout& layout, std::string_view filter,
                            std::vector<TableRow>& rows) {
  if (const auto* formula = formula_in(design, layout, filter, FilterSyntax::Words))
    return keep_rows_by_formula(design, layout, *formula, rows);
  for (FilterScanner scanner(filter); !scanner.is_at_end();) {
    const std::string word = scanner.word();
    const std::string_view sign = scanner.sign();
    if (sign.empty()) {
      keep_rows_holding(layout, word, rows);
    } else if (word.empty()) {
      return Failure{
          fmt::format("`{}` needs a column before it. To look for the sign itself, put it in quotation marks.", sign)};
    } else if (auto kept = keep_rows_meeting(design, layout, {word, sign, scanner.value()}, rows); !kept) {
      return kept;
    }
  }
  return {};
}

}  // namespace opengdd
