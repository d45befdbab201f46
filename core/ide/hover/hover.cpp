#include "core/ide/hover/hover.hpp"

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

Hover hover_on_field(const FieldHelp& field, RichText text) {
  text.code(field.name).text(field.is_required ? " (required)" : " (optional)").paragraph().sentence(field.help);
  if (!field.expectation.empty()) text.paragraph().sentence(fmt::format("It holds {}.", field.expectation));
  return {field.span, text.str()};
}

}  // namespace

std::optional<Hover> hover_at(const Design& design, const File& file, std::size_t offset, Markup markup) {
  RichText text(markup);
  if (const auto name = address_at(file, offset)) return hover_on_name(design, *name, text);
  for (const RuleEntry& rule : rules_in(design, file, Span::at(offset))) {
    if (!rule.line_place.in_file().touches(offset)) continue;
    describe_rule(design, rule.name, text);
    return Hover{rule.line_place.in_file(), text.str()};
  }
  if (const auto check = check_at(design, file, offset)) {
    describe_check(design, *check, text);
    return Hover{check->span, text.str()};
  }
  if (const auto found = contract_question_at(file, offset)) {
    describe_contract_question(found->question, text);
    return Hover{found->span, text.str()};
  }
  const auto field = field_help_at(file, offset);
  return field ? std::optional(hover_on_field(*field, text)) : std::nullopt;
}

}  // namespace opengdd
