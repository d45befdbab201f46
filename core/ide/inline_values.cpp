#include "core/ide/inline_values.hpp"

#include "core/format/paths.hpp"
#include "core/format/tuning/entries.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/brief_values.hpp"
#include "core/ide/hover/describe_numbers.hpp"
#include "core/ide/occurrences.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Exact when that is short. Otherwise six digits, unless those would hide why the two sides differ.
std::string side_label(double side, double other) {
  const auto rounded = [](double number) { return parse_number(fmt::format("{:.6g}", number)); };
  return format_number(side != other && rounded(side) == rounded(other) ? side : rounded(side));
}

std::string rule_label(const View& view, const Rule& rule) {
  const auto trial = telling_trial(view, rule);
  if (!trial || trial->result.fault) return "";
  const RuleResult& result = trial->result;
  return fmt::format("{} {} {} {}{}", side_label(result.left, result.right), symbol_of(rule.comparison),
                     side_label(result.right, result.left), result.holds ? "✓" : "✗",
                     trial->uses_guesses ? " (guess)" : "");
}

std::string citation_label(const View& view, const Occurrence& name) {
  const bool is_in_test = name.use == Use::Text && name.file().path == kBuildPlanFile;
  if (name.address.empty() || !name.resolves() || (name.use != Use::Prose && !is_in_test)) return "";
  if (!name.is_of(kKey) || !name.address.in(name.file().text()).starts_with("ranges."))
    return brief_value(view, *name.symbol->kind, name.symbol->name);
  const auto range = range_of(view, name.symbol->name);
  return range ? describe_range(*range) : "";
}

/// Past the closing backticks, when the address stands in inline code.
std::size_t end_of_citation(std::string_view text, Span address) {
  const std::size_t closer = skip_while(text, address.end, is_blank);
  return peek(text, closer) == '`' ? skip_while(text, closer, [](char c) { return c == '`'; }) : address.end;
}

}  // namespace

std::vector<InlineValue> inline_values(const Package& package, const File& file, Span range) {
  const View view(package);
  std::vector<InlineValue> values;
  for (const Occurrence& name : occurrences_in(file, range)) {
    InlineValue value;
    if (file.type->layout == Layout::Chapter) {
      value = {name.use == Use::Prose ? end_of_citation(file.text(), name.address) : name.address.end,
               citation_label(view, name)};
    } else if (name.is_of(kRule) && !name.use && is_entry_in_force(view, *name.piece)) {
      value = {name.piece->offset() + name.piece->json->root.span.end,
               rule_label(view, *view.find(kRule, name.symbol->name))};
    }
    if (!value.label.empty() && range.touches(value.offset)) values.push_back(std::move(value));
  }
  return values;
}

std::map<std::string, std::string> cited_values(const Package& package, const File& file) {
  const View view(package);
  std::map<std::string, std::string> values;
  for (const Occurrence& name : occurrences_in(file, {0, file.text().size()})) {
    if (std::string label = citation_label(view, name); !label.empty())
      values.emplace(name.address.in(file.text()), std::move(label));
  }
  return values;
}

}  // namespace opengdd
