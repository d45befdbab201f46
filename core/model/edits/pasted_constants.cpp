#include "core/model/edits/pasted_constants.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/model/chapter_tree.hpp"
#include "core/model/formulas.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// `DAY_BELLS`, `dayBells` and `kDayBells` all give `day_bells`. Dots stay.
std::string in_snake_case(std::string_view name) {
  if (name.starts_with('k') && is_upper(peek(name, 1))) name.remove_prefix(1);
  std::string snake;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool follows_word = !snake.empty() && is_alnum(snake.back());
    const bool starts_word = is_upper(name[i]) && (is_lower(peek(name, i - 1)) || is_lower(peek(name, i + 1)));
    if (follows_word && (starts_word || name[i] == '_')) snake += '_';
    if (name[i] != '_') snake += to_lower(name[i]);
  }
  return snake;
}

/// The same for a constant and its key, wherever that has its dots.
std::string words_of_name(std::string_view name) {
  std::string words = in_snake_case(name);
  std::ranges::replace_if(
      words, [](char c) { return c == '.' || c == '-'; }, '_');
  return words;
}

std::string key_for_constant(std::string_view name) {
  const std::string snake = in_snake_case(name);
  std::string key = snake;
  if (!contains(key, ".") && contains(key, "_")) key[key.find('_')] = '.';
  return is_legal_key(key) ? key : "game." + snake;
}

std::string_view without_quotes(std::string_view text) {
  return text.starts_with('"') && text.find('"', 1) == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

/// Works the constants out in turn.
class ConstantConverter {
 public:
  ConstantConverter(const std::vector<CodeConstant>& constants, const JsonValue& tuning) : constants_(constants) {
    for (const Table table : {Table::Open, Table::Values}) {
      for (const JsonValue& entry : tuning[name_of(table)].members()) existing_[words_of_name(entry.key)] = &entry;
    }
  }

  std::vector<ConstantEntry> convert() && {
    for (const CodeConstant& constant : constants_) add(constant);
    if (!std::ranges::all_of(constants_, &CodeConstant::is_local)) settle_locals();
    std::unordered_map<std::string, std::size_t> times_set;
    for (const ConstantEntry& entry : entries_) ++times_set[entry.key];
    const auto is_set_once = [&](const Term& term) {
      return term.source == kNotFound ? !times_set.contains(term.text) : times_set[entries_[term.source].key] == 1;
    };
    // Where the code sets a name twice, the order of its lines matters, which that of formulas does not.
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (times_set[entries_[i].key] == 1 && std::ranges::all_of(terms_[i], is_set_once))
        entries_[i].formula = formula_of(terms_[i]);
    }
    return std::move(entries_);
  }

 private:
  /// A token of a formula: the key of the constant at `source`, or else `text`.
  struct Term {
    std::string text;
    std::size_t source = kNotFound;
  };

  const JsonValue* existing_entry(std::string_view name) const {
    const auto found = existing_.find(words_of_name(name));
    return found == existing_.end() ? nullptr : found->second;
  }

  std::optional<double> number_of(std::string_view name) const {
    if (const auto found = defined_.find(name); found != defined_.end()) return numbers_[found->second];
    const JsonValue* entry = existing_entry(name);
    return entry != nullptr && entry->is_number() ? std::optional(entry->number) : std::nullopt;
  }

  Term term_of(const ConstantArithmetic::Token& token) const {
    if (!token.is_name) return {token.text};
    const auto found = defined_.find(token.text);
    return found != defined_.end() ? Term{"", found->second} : Term{existing_entry(token.text)->key};
  }

  void add(const CodeConstant& constant) {
    const std::string& written = constant.expression;
    auto arithmetic = compute_constant(written, [&](std::string_view name) { return number_of(name); });
    if (arithmetic && constant.is_integer && !arithmetic->is_integer) arithmetic.reset();
    const JsonValue* existing = existing_entry(constant.name);
    ConstantEntry entry{existing != nullptr ? existing->key : key_for_constant(constant.name),
                        quote_json(without_quotes(written))};
    std::vector<Term>& terms = terms_.emplace_back();
    if (arithmetic) {
      for (const auto& token : arithmetic->tokens) terms.push_back(term_of(token));
      const bool is_plain = is_number(formula_of(terms));
      entry.value = is_plain ? formula_of(terms) : format_number(as_stored(arithmetic->number));
      if (is_plain) terms.clear();
    }
    defined_[constant.name] = entries_.size();
    numbers_.push_back(arithmetic ? std::optional(arithmetic->number) : std::nullopt);
    entries_.push_back(std::move(entry));
  }

  /// A local that a constant merely repeats becomes that constant. Any other that is read becomes a figure.
  void settle_locals() {
    std::vector<std::size_t> heirs(entries_.size(), kNotFound);
    const auto is_free_local = [&](std::size_t index) {
      return index != kNotFound && constants_[index].is_local && heirs[index] == kNotFound;
    };
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (constants_[i].is_local || terms_[i].size() != 1 || !is_free_local(terms_[i].front().source)) continue;
      const std::size_t local = terms_[i].front().source;
      heirs[local] = i;
      terms_[i] = std::exchange(terms_[local], {});
      entries_[i].value = entries_[local].value;
      entries_[local].key.clear();
    }
    for (std::vector<Term>& terms : terms_) {
      for (Term& term : terms) {
        if (is_free_local(term.source))
          entries_[term.source].is_figure = existing_entry(constants_[term.source].name) == nullptr;
        if (term.source != kNotFound && heirs[term.source] != kNotFound) term.source = heirs[term.source];
      }
    }
  }

  std::string formula_of(const std::vector<Term>& terms) const {
    std::string formula;
    bool is_glued = true;
    bool awaits_operand = true;
    for (const Term& term : terms) {
      const std::string& text = term.source == kNotFound ? term.text : entries_[term.source].key;
      const bool opens_call = text == "(" && !awaits_operand;
      formula.append(is_glued || opens_call || is_one_of(text, {")", ","}) ? "" : " ").append(text);
      is_glued = text == "(" || (text == "-" && awaits_operand);
      awaits_operand = text != ")" && !is_word(peek(text, 0));
    }
    return formula;
  }

  const std::vector<CodeConstant>& constants_;
  /// By `words_of_name`.
  std::unordered_map<std::string, const JsonValue*> existing_;
  /// As the code has them, where `bell` and `BELL` are two names.
  std::unordered_map<std::string_view, std::size_t> defined_;
  // One for each constant so far.
  std::vector<ConstantEntry> entries_;
  std::vector<std::optional<double>> numbers_;
  std::vector<std::vector<Term>> terms_;
};

/// What to put at the end of the chapter for these lines.
std::string appended_fence(const File& chapter, const std::vector<std::string>& lines) {
  constexpr std::string_view kTitle = "Derived numbers";
  const std::string_view text = chapter.text();
  const ChapterTree tree(chapter);
  std::string added = text.empty() || is_line_break(text.back()) ? "\n" : "\n\n";
  if (tree.nodes().back().title != kTitle) added += fmt::format("## {}\n\n", kTitle);
  added += fmt::format("```formulas\n{}\n```\n", join(lines, "\n"));
  return join(split(added, '\n'), line_break_of(text));
}

}  // namespace

std::vector<ConstantEntry> entries_for_constants(const std::vector<CodeConstant>& constants, const JsonValue& tuning) {
  return ConstantConverter(constants, tuning).convert();
}

bool add_constant_formulas(const Design& design, const std::vector<ConstantEntry>& entries, Change& change) {
  bool keeps_all = true;
  std::vector<std::string> lines;
  for (const ConstantEntry& entry : entries) {
    const std::string& formula = entry.formula.empty() ? entry.value : entry.formula;
    const FormulaLine* existing = find_formula(design, entry.key);
    if (existing != nullptr && existing->role == FormulaRole::Figure && is_number(entry.value)) {
      const Span old = existing->syntax.result().span;
      if (existing->syntax.words_of(old) == formula) continue;
      change.replace(where_written(design, *existing)->place_of(old), formula);
      keeps_all = false;
    } else if (!entry.formula.empty() || entry.is_figure) {
      const bool is_free = existing == nullptr && !design.has(kFormula, entry.key);
      if (is_free) lines.push_back(fmt::format("{} = {}", entry.key, formula));
      keeps_all = keeps_all && is_free;
    }
  }
  const File* chapter = design.contents(kMechanicsFile);
  if (lines.empty() || chapter == nullptr) return keeps_all && lines.empty();
  change.add(kMechanicsFile, {Span::at(chapter->text().size()), appended_fence(*chapter, lines)});
  return keeps_all;
}

}  // namespace opengdd
