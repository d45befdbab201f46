#include "core/format/contracts/adoption_shape.hpp"

#include "core/format/contracts/conditions.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

Shape map_of_contract_names(Shape each) {
  return shapes::map(std::move(each)).with_keys(shapes::kebab_case().coded(Code::ContractNameGrammar));
}

/// Only a text that breaks the grammar has the grammar's code.
const Shape& contract_id_shape(const JsonValue& id) {
  static const Shape kText = shapes::text();
  static const Shape kName = shapes::kebab_case().coded(Code::ContractNameGrammar);
  return id.is_string() ? kName : kText;
}

Shape contract_question_shape() {
  using namespace shapes;
  const Shape option = object({
      required("meaning", words(), "What choosing this option means."),
      optional("semantics", text(), "A more exact wording, for the builder and the tests."),
      optional("rationale", text(), "Why a design might choose it."),
  });
  return object({
      required("asks", words(), "The question."),
      required("options", map_of_contract_names(option).where(has_entries, "an object with at least one option"),
               "The answers to choose from."),
      optional("rationale", text(), "Why the question matters."),
      optional("guidance", text(), "Help with choosing an answer."),
      optional("when", condition_shape(ConditionOwner::Question), "The question is asked only while this holds."),
      optional("otherwise", words().coded(Code::ContractQuestionOtherwise),
               "What the builder implements while the question is not asked."),
  });
}

Shape value_declarations_shape() {
  using namespace shapes;
  const auto is_value_name = [](const JsonValue& name) {
    return is_kebab_case(name.string) && is_lower(name.string.front()) && !is_one_of(name.string, {"and", "or", "not"});
  };
  const Shape name = text().where(
      is_value_name, "lowercase words joined by hyphens, starting with a letter, and not `and`, `or` or `not`");
  const Shape range = list(number()).where([](const JsonValue& pair) { return read_value_range(pair).has_value(); },
                                           "two numbers, the smaller first");
  const Shape declaration = object({
      required("description", words(), "What the value is."),
      optional("range", range.coded(Code::ContractValueRange), "The lowest and the highest number allowed."),
      optional("forms", value_forms_shape().coded(Code::ContractValueForm),
               "How the value may be supplied. Without this, only as a number."),
      optional("when", condition_shape(ConditionOwner::Value), "The value is needed only while this holds."),
  });
  return map(declaration).with_keys(name.coded(Code::ContractNameGrammar));
}

Shape row_set_shape() {
  using namespace shapes;

  const Shape bounds = list(anything()).where(is_bound_pair, "two bounds, each a number or the name of a value");
  const Shape field = object({
      required("type", one_of({"number", "integer", "string", "citation"}), "The kind of value that the field holds."),
      optional("required", boolean(), "`true` if every row has this field."),
      optional("when", row_condition_shape(), "The field is required when this holds, and forbidden when it does not."),
      optional("options",
               list(option_name().coded(Code::ContractNameGrammar)).non_empty().coded(Code::ContractRowFieldShape),
               "For a string: the only values that it may have."),
      optional("pattern", one_of({"kebab-case"}).coded(Code::ContractRowFieldShape),
               "For a string: it must be lowercase words joined by hyphens."),
      optional("unique", boolean(), "`true` if no two rows may hold the same value."),
      optional("description", text(), "What the field means."),
      optional("within", bounds.coded(Code::ContractRowFieldShape), "For a number: its lowest and highest value."),
  });
  return object({
      optional("description", text(), "What the rows stand for."),
      required("record", map_of_contract_names(field), "The fields of each row."),
      optional("when-empty", words().coded(Code::ContractRowWhenEmpty),
               "What the builder implements while there are no rows."),
  });
}

}  // namespace

std::optional<Range> read_value_range(const JsonValue& pair) {
  const auto range = read_range(pair);
  return range && range->low <= range->high ? range : std::nullopt;
}

bool is_bound_pair(const JsonValue& within) {
  return within.elements().size() == 2 && std::ranges::all_of(within.children, [](const JsonValue& bound) {
           return bound.is_number() || bound.is_string();
         });
}

const Shape& contract_rule_shape() {
  using namespace shapes;
  static const Shape kShape =
      either(text(),
             object({
                 required("forbid", condition_shape(ConditionOwner::Rule), "The answers that cannot go together."),
                 required("message", words(), "What the designer is told."),
                 optional("severity", one_of({"error", "warning"}), "Without this, an error."),
             }))
          .coded(Code::ContractRuleInvalid);
  return kShape;
}

const Shape& adoption_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("contract", chosen(contract_id_shape), "The id of the contract's definition."),
      required("version", whole_number(), "The version of the definition."),
      optional("origin", text(), "Where the definition came from."),
      required("summary", words(), "What the contract is about."),
      required("mechanism", list(words()).non_empty(), "Exactly what the builder implements."),
      required("questions", map_of_contract_names(contract_question_shape()),
               "What the contract asks of the designer."),
      required("declares",
               object({
                   optional("values", value_declarations_shape(), "The numbers that the designer supplies."),
                   optional("rows", map_of_contract_names(row_set_shape()), "The tables that the designer fills in."),
               }),
               "The values and row sets that the contract needs."),
      optional("rules", map(contract_rule_shape()).with_keys(kebab_case().coded(Code::ContractRuleInvalid)),
               "What must be true of the values and the answers."),
      optional("pack", pack_digest_shape(), "The digest of the pack that generates this contract's tests."),
      required("answers", map(anything()), "Your answer to each question that is asked: the id of an option."),
      required("values", map(anything()),
               "Your number for each value or, where the contract allows it, a tuning key in quotes."),
      optional("rows", map(list(any_object())).coded(Code::ContractRowsShape), "Your rows for each row set."),
      optional("verification",
               map(object({
                   optional("scope", words(), "The cases that the test is about."),
                   optional("seeds", test_seeds_shape(), "Names of repeatable random sequences that produce cases."),
               })),
               "Your inputs to the pack's tests, by template id."),
  });
  return kShape;
}

}  // namespace opengdd
