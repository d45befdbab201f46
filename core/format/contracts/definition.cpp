#include "core/format/contracts/definition.hpp"

#include "core/format/contracts/conditions.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::array<std::string_view, 9> kDefinitionFields{"contract",  "version",  "origin", "summary", "mechanism",
                                                            "questions", "declares", "rules",  "pack"};

bool has_member_among(const JsonValue& object, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return object[name].exists(); });
}

/// §10.3 rule 7: whether the definition uses a form that obliges it to say what happens otherwise.
bool needs_fallback_texts(const Adoption& adoption) {
  const auto is_wide_question = [](const JsonValue& question) {
    return question["otherwise"].exists() ||
           has_member_among(question["when"], {"value-form", "row-count", "any", "all"});
  };
  return std::ranges::any_of(adoption.questions, is_wide_question) ||
         std::ranges::any_of(adoption.declarations,
                             [](const JsonValue& value) {
                               return has_member_among(value, {"forms", "when"});
                             }) ||
         std::ranges::any_of(adoption.row_sets, [](const JsonValue& set) { return set["when-empty"].exists(); }) ||
         std::ranges::any_of(adoption.rules, [](const JsonValue& rule) { return rule.is_object(); });
}

void check_fallback_texts(Check& check, const Adoption& adoption) {
  for (const JsonValue& question : adoption.questions) {
    if (!question["when"].exists() || question["otherwise"].exists()) continue;
    check.report(Code::ContractQuestionOtherwise, question.mark(),
                 "`{}` needs `otherwise`: what the builder implements while it is not asked.", shortened(question.key));
  }
  for (const JsonValue& set : adoption.row_sets) {
    if (set["when-empty"].exists()) continue;
    check.report(Code::ContractRowWhenEmpty, set.mark(),
                 "`{}` needs `when-empty`: what the builder implements while it has no rows.", shortened(set.key));
  }
}

void check_contract_questions(Check& check, const Adoption& adoption) {
  for (const JsonValue& question : adoption.questions) {
    check_condition_names(check, adoption, question["when"], ConditionOwner::Question);
    if (question["options"].exists()) continue;
    check.report(Code::ContractEnvelopeType, question.mark(), "`{}` cannot be answered until it has an option.",
                 shortened(question.key));
  }
  if (const JsonValue* question = adoption.circular_question()) {
    check.report(Code::ContractQuestionCycle, question->mark(),
                 "Whether `{}` is asked depends, through `flag` conditions, on its own answer.",
                 shortened(question->key));
  }
}

/// The copies are in the order of their paths, in which `gate-two.json` comes before `gate.json`.
Declared<DefinitionCopy> copy_with_earliest_id(const Declarations<DefinitionCopy>& copies) {
  const std::string& id = copies.front()->adoption;
  for (std::size_t hyphen = id.find('-'); hyphen != kNotFound; hyphen = id.find('-', hyphen + 1)) {
    if (const auto shorter = copies.in_file(adoption_path(id.substr(0, hyphen))); !shorter.empty())
      return shorter.front();
  }
  return copies.front();
}

void check_value_declarations(Check& check, const Adoption& adoption) {
  for (const JsonValue& declaration : adoption.declarations) {
    check_condition_names(check, adoption, declaration["when"], ConditionOwner::Value);
    if (!adoption.questions.has(declaration.key)) continue;
    check
        .report(Code::ContractNameUnique, declaration.mark(), "`{}` is already the name of a question.",
                shortened(declaration.key))
        .note(adoption.questions[declaration.key].mark(), "the question");
  }
}

}  // namespace

void declare_definition(Check& check, const Adoption& adoption) {
  const std::string identity = adoption.identity();
  if (identity.empty()) return;
  DefinitionCopy copy{std::string(adoption.id), {}};
  for (const std::string_view name : kDefinitionFields) {
    const JsonValue& field = adoption.root[name];
    copy.fields.push_back(field.exists() ? write_json(without_annotations(field)) : "");
  }
  check.declare(kDefinitionCopy, identity, adoption.root["contract"].mark(), std::move(copy));
}

void check_definition(Check& check, const Adoption& adoption) {
  if (!adoption.root["origin"].exists()) {
    check.report(Code::ContractOriginAbsent, adoption.root.mark(),
                 "Add `origin`, so that a reader knows where this contract's definition came from.");
  }
  check_contract_questions(check, adoption);
  check_value_declarations(check, adoption);
  if (needs_fallback_texts(adoption)) check_fallback_texts(check, adoption);
}

void check_definition_copies(Check& check, const Adoption& adoption) {
  const auto copies = check.all(kDefinitionCopy, adoption.identity());
  const auto own = copies.in_file(check.path());
  if (own.empty()) return;
  const auto first = copy_with_earliest_id(copies);
  for (std::size_t i = 0; i < kDefinitionFields.size(); ++i) {
    if (own.front()->fields[i] == first->fields[i]) continue;
    const JsonValue& field = adoption.root[kDefinitionFields.at(i)];
    check
        .report(Code::ContractDefinitionDivergent, field.exists() ? field.name_span() : adoption.root.mark(),
                "`{}` differs from the copy of {} in {}.json. Two adoptions of one definition must match, even in the "
                "order of their members.",
                kDefinitionFields.at(i), shortened(adoption.identity()), first->adoption)
        .note(check.place_of(first), "the other copy");
    return;
  }
}

}  // namespace opengdd
