#include "core/ide/hover/hover.hpp"

#include "core/ide/formulas/cursor.hpp"
#include "core/ide/formulas/describe.hpp"
#include "core/ide/hover/describe.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/model/sites/site.hpp"

namespace opengdd {
namespace {

std::optional<Hover> hover_on_name(const Design& design, Occurrence found, RichText text) {
  const Span address = found.address;
  // A field that the schema declares can be cited on a record that does not hold it.
  if (found.is<names::FieldValue>() && !found.resolves) found = part_at(*found.file, found.span.begin).value_or(found);
  if (!found.resolves) return std::nullopt;
  describe_name(design, found.name, text);
  return Hover{address, text.str()};
}

/// Nothing on a name that it declares, which has a hover like any other.
std::optional<Hover> hover_in_formula(const Design& design, const WrittenFormula& formula, std::size_t offset,
                                      RichText text) {
  const FormulaLine& line = *formula.line;
  const Span name = formula.mark().in_file();
  if (!line.name.empty() && name.touches(offset)) {
    if (line.role != FormulaRole::Check) return std::nullopt;
    describe_formula(design, line, text.text("Check ").code(line.name));
    return Hover{name, text.str()};
  }
  if (!formula.place.in_file().touches(offset)) return std::nullopt;
  const Span part = describe_formula_part(design, line, formula.offset_of(offset), text);
  return text.str().empty() ? std::nullopt : std::optional(Hover{formula.place_of(part).in_file(), text.str()});
}

Hover hover_on_field(const FieldHelp& field, RichText text) {
  text.code(field.name).text(field.is_required ? " (required)" : " (optional)").paragraph().sentence(field.help);
  if (!field.expectation.empty()) text.paragraph().sentence(fmt::format("It holds {}.", field.expectation));
  return {field.span, text.str()};
}

}  // namespace

std::optional<Hover> hover_at(const Design& design, const File& file, std::size_t offset, Markup markup) {
  RichText text(markup);
  if (const auto formula = formula_at(design, file, offset)) {
    if (auto hover = hover_in_formula(design, *formula, offset, text)) return hover;
  }
  if (const auto name = address_at(file, offset)) return hover_on_name(design, *name, text);
  for (const RuleEntry& rule : rules_in(design, file, Span::at(offset))) {
    if (!rule.line_place.in_file().touches(offset)) continue;
    describe_rule(design, rule.name, text);
    return Hover{rule.line_place.in_file(), text.str()};
  }
  if (const auto found = contract_question_at(file, offset)) {
    describe_contract_question(found->question, text);
    return Hover{found->span, text.str()};
  }
  const auto field = field_help_at(file, offset);
  return field ? std::optional(hover_on_field(*field, text)) : std::nullopt;
}

}  // namespace opengdd
