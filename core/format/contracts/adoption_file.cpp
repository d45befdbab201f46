#include "core/format/contracts/adoption_file.hpp"

#include "core/format/addresses.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/choices.hpp"
#include "core/format/contracts/definition.hpp"
#include "core/format/contracts/rows.hpp"
#include "core/format/contracts/rules.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// §10.7 rule 14.
void check_supplied_texts(Check& check, const JsonValue& value) {
  if (is_annotation(value)) return;
  for (const JsonValue& child : value.children) check_supplied_texts(check, child);
  for (const std::string_view mark : {"{{", "}}", "```"}) {
    const std::size_t found = value.string.find(mark);
    if (found == kNotFound) continue;
    check.report(Code::ContractInjection,
                 JsonStringSource(check.text(), value.span).span_of(Span::at(found, mark.size())),
                 "This text can go into a generated test, so it cannot hold double braces or three backticks.");
    return;
  }
}

}  // namespace

const Naming kAdoptionNaming{"§10.9", adoption_path, is_kebab_case, kKebabCaseAdvice, true};
const Naming kContractValueNaming{
    .section = "§10.9",
    .home = [](std::string_view name) { return adoption_path(before(name, '.')); },
    .advice = "It is named by its contract's definition, which a rename must not change."};

void declare_adoption(Check& check) {
  const Adoption adoption(stem_of(check.path()), check.json().root);
  const ResolvedValues resolved = resolve_values(check, adoption);
  check.declare(kAdoption, adoption.id);
  if (!check.json().error) declare_definition(check, adoption);
  for (const JsonValue& declaration : adoption.declarations) {
    const std::string name = owned_name(adoption.id, declaration.key);
    const JsonValue& value = adoption.values[declaration.key];
    check.declare(kContractValue, name, (value.exists() ? value : declaration).name_span(),
                  number_of(resolved, declaration.key));
    if (resolved.contains(declaration.key)) check.declare(kSuppliedValue, name);
  }
  for (const JsonValue& value : adoption.values) refer_to_citation(check, value);
  refer_to_names_in_text(check, adoption.root["verification"]);
}

void check_adoption(Check& check) {
  const Adoption adoption(stem_of(check.path()), check.json().root);
  const ShapeRules rules(Code::ContractEnvelopeRequired, Code::ContractEnvelopeUnknown, Code::ContractEnvelopeType);
  check_shape(check, adoption.root, adoption_shape(), rules.with_annotations());
  if (!adoption.root.is_object()) return;

  const ResolvedValues resolved = resolve_values(check, adoption);
  check_contract_answers(check, adoption);
  check_contract_values(check, adoption, resolved);
  check_contract_rows(check, adoption, resolved);
  check_contract_rules(check, adoption, resolved);
  check_definition(check, adoption);
  check_definition_copies(check, adoption);
  check_supplied_texts(check, adoption.root["rows"]);
  check_supplied_texts(check, adoption.root["verification"]);
}

}  // namespace opengdd
