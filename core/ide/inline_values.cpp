#include "core/ide/inline_values.hpp"

#include <algorithm>

#include "core/compute/judgements.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/model/value.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/range.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string brief_number(const Design& design, std::string_view address) {
  const Build& build = default_build(design);
  Reading reading;
  if (!build.within(kStepsForLabel, [&] { reading = build.read(address); })) return "…";
  if (!reading.number) return reading.lack->kind == Lack::Kind::NoGuess ? "open" : "";
  return (reading.rests_on_guess ? "≈" : "") + format_readable(*reading.number);
}

std::string brief_field_value(const Design& design, const names::FieldValue& field) {
  constexpr std::size_t kLongestText = 24;
  const Value value = value_of(design, field);
  return value.is_text() ? quote_json(shortened(value.text(), kLongestText)) : brief_number(design, address_of(field));
}

std::string rule_label(const Design& design, const RuleEntry& entry) {
  const Judgement judgement = telling_judgement(default_build(design), entry.name);
  if (judgement.lack) return judgement.fails() ? "✗" : "";
  return both_sides(entry.rule->comparison, judgement.result) + ' ' + verdict_mark(judgement);
}

std::string citation_label(const Design& design, const Occurrence& name) {
  const bool is_in_test = name.use == Use::Text && name.file->path == kBuildPlanFile;
  if (name.address.empty() || !name.resolves || (name.use != Use::Prose && !is_in_test)) return "";
  const auto* key = name.as<names::Key>();
  if (key == nullptr || !name.address.in(name.file->text()).starts_with("ranges."))
    return brief_value(design, name.name);
  const auto range = range_of(design, key->id);
  return range ? describe_range(*range) : "";
}

/// Past the closing backticks, when the address stands in inline code.
std::size_t end_of_citation(std::string_view text, Span address) {
  const std::size_t closer = skip_while(text, address.end, is_blank);
  return peek(text, closer) == '`' ? skip_while(text, closer, [](char c) { return c == '`'; }) : address.end;
}

/// Once the request's share of work is spent, only what the build remembers is shown.
std::vector<InlineValue> formula_results(const Design& design, const File& file, Span range) {
  constexpr std::size_t kStepsForRemembered = 100;
  const Build& build = default_build(design);
  const std::size_t start = build.steps();
  std::vector<InlineValue> results;
  for (const WrittenFormula& formula : formulas_in(design, file, range)) {
    InlineValue& result = results.emplace_back(InlineValue{formula.place.in_file().end, "…"});
    build.within(build.steps() - start < kStepsForAllLabels ? kStepsForLabel : kStepsForRemembered,
                 [&] { result.label = brief_result(build, *formula.line); });
  }
  return results;
}

}  // namespace

std::string brief_value(const Design& design, const Name& name) {
  if (const auto* key = std::get_if<names::Key>(&name)) return brief_number(design, key->id);
  if (const auto* field = std::get_if<names::FieldValue>(&name)) return brief_field_value(design, *field);
  if (const auto* value = std::get_if<names::ContractValue>(&name)) {
    const auto number = number_of(design, *value);
    return number ? format_readable(*number) : "";
  }
  const auto* color = std::get_if<names::Color>(&name);
  return color == nullptr ? "" : std::string(hex_of(design, *color));
}

std::vector<InlineValue> inline_values(const Design& design, const File& file, Span range) {
  std::vector<InlineValue> values;
  const auto add = [&](std::size_t offset, std::string label) {
    if (!label.empty() && range.touches(offset)) values.push_back({offset, std::move(label)});
  };
  for (const RuleEntry& entry : rules_in(design, file, range))
    add(entry.line_place.in_file().end, rule_label(design, entry));
  for (InlineValue& result : formula_results(design, file, range)) add(result.offset, std::move(result.label));
  if (!is_chapter(file)) return values;
  for (const Occurrence& name : occurrences_in(file, range)) {
    add(name.use == Use::Prose ? end_of_citation(file.text(), name.address) : name.address.end,
        citation_label(design, name));
  }
  std::ranges::stable_sort(values, {}, &InlineValue::offset);
  return values;
}

std::map<std::string, std::string> cited_values(const Design& design, const File& file) {
  std::map<std::string, std::string> values;
  for (const Occurrence& name : occurrences_in(file, {0, file.text().size()})) {
    if (std::string label = citation_label(design, name); !label.empty())
      values.emplace(name.address.in(file.text()), std::move(label));
  }
  return values;
}

}  // namespace opengdd
