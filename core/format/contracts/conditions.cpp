#include "core/format/contracts/conditions.hpp"

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Code condition_code(ConditionOwner owner) {
  if (owner == ConditionOwner::Rule) return Code::ContractRuleInvalid;
  return owner == ConditionOwner::Question ? Code::ContractQuestionCondition : Code::ContractValueCondition;
}

bool has_one_entry(const JsonValue& object) { return Members(object).size() == 1; }

Shape condition_map(Shape each) {
  return shapes::map(std::move(each)).where(has_entries, "an object with something in it");
}

ShapeField flag_field() {
  using namespace shapes;
  return optional("flag", condition_map(list(text()).non_empty()), "Questions, each with the answers that count.");
}

Shape one_form_of(std::vector<ShapeField> forms) {
  std::vector<std::string_view> names;
  names.reserve(forms.size());
  for (const ShapeField& form : forms) names.push_back(form.name);
  return shapes::object(std::move(forms))
      .where(has_one_entry, "an object with just one member, " + list_of(names, "or"));
}

void check_flag_names(Findings findings, Code code, const Adoption& adoption, const JsonValue& flags) {
  for (const JsonValue& flag : Members(flags)) {
    if (report_if_undeclared(findings, code, adoption.questions, "question", flag.key, flag.name_span())) continue;
    for (const JsonValue& option : flag.elements()) {
      if (!option.is_string()) continue;
      report_if_undeclared(findings, code, adoption.options_of(flag.key), "option", option.string, option.mark());
    }
  }
}

void check_operand_names(Findings findings, Code code, const Adoption& adoption, const JsonValue& condition) {
  for (const JsonValue& value : Members(condition["value-form"])) {
    report_if_undeclared(findings, code, adoption.declarations, "value", value.key, value.name_span());
    if (!adoption.declarations[value.key]["when"].exists()) continue;
    findings.report(code, value.name_span(),
                    "`value-form` cannot read `{}`, because that value has a `when` of its own.", shortened(value.key));
  }
  for (const JsonValue& set : Members(condition["row-count"])) {
    report_if_undeclared(findings, code, adoption.row_sets, "row set", set.key, set.name_span());
  }
}

/// §12.3 rule 4.
void check_row_has_names(Findings findings, Code code, const Adoption& adoption, const JsonValue& set) {
  if (report_if_undeclared(findings, code, adoption.row_sets, "row set", set.key, set.name_span())) return;
  const Members& fields = adoption.fields_of(set.key);
  for (const JsonValue& read : Members(set)) {
    if (report_if_undeclared(findings, code, fields, "row field", read.key, read.name_span())) continue;
    if (fields[read.key]["required"].is_true() && !fields[read.key]["when"].exists()) continue;
    findings.report(code, read.name_span(), "`row-has` cannot read `{}`, because not every row has that field.",
                    shortened(read.key));
  }
}

}  // namespace

bool has_entries(const JsonValue& object) { return !std::ranges::all_of(object.members(), is_annotation); }

Shape value_forms_shape() { return shapes::list(shapes::one_of({"number", "citation"})).non_empty(); }

Shape condition_shape(ConditionOwner owner) {
  using namespace shapes;
  std::vector<ShapeField> forms{flag_field()};
  if (owner != ConditionOwner::Rule) {
    forms.push_back(
        optional("value-form", condition_map(value_forms_shape()), "Values, each with the forms that count."));
    forms.push_back(optional("row-count", condition_map(one_of({"empty", "non-empty", "at-least-two"})),
                             "Row sets, each with the number of rows that it must have."));
  }
  const Shape members = list(one_form_of(forms)).non_empty();
  forms.push_back(optional("any", members, "Conditions of which at least one holds."));
  forms.push_back(optional("all", members, "Conditions that all hold."));
  if (owner == ConditionOwner::Value) {
    const Shape sets =
        map(condition_map(list(anything()).non_empty())).where(has_one_entry, "an object with just one row set");
    forms.push_back(optional("row-has", sets, "A row set, with the values that one of its rows must have."));
  }
  return one_form_of(std::move(forms)).coded(condition_code(owner));
}

Shape row_condition_shape() {
  using namespace shapes;
  return object({flag_field(), optional("row", map(list(anything()).non_empty()),
                                        "Fields of the row, each with the values that count.")});
}

void check_condition_names(Findings findings, const Adoption& adoption, const JsonValue& condition,
                           ConditionOwner owner) {
  const Code code = condition_code(owner);
  check_flag_names(findings, owner == ConditionOwner::Question ? Code::ContractReference : code, adoption,
                   condition["flag"]);
  check_operand_names(findings, code, adoption, condition);
  for (const std::string_view group : {"any", "all"}) {
    for (const JsonValue& member : condition[group].elements()) {
      check_flag_names(findings, code, adoption, member["flag"]);
      check_operand_names(findings, code, adoption, member);
    }
  }
  for (const JsonValue& set : Members(condition["row-has"])) check_row_has_names(findings, code, adoption, set);
}

void check_row_condition_names(Findings findings, const Adoption& adoption, const JsonValue& condition,
                               std::string_view row_set) {
  check_flag_names(findings, Code::ContractReference, adoption, condition["flag"]);
  if (!adoption.row_sets.has(row_set)) return;
  for (const JsonValue& field : Members(condition["row"])) {
    report_if_undeclared(findings, Code::ContractReference, adoption.fields_of(row_set), "row field", field.key,
                         field.name_span());
  }
}

bool report_if_undeclared(Findings findings, Code code, const Members& declared, std::string_view noun,
                          std::string_view name, Span span) {
  if (declared.has(name)) return false;
  const std::string others = declared.size() == 0 ? "" : fmt::format(" It has {}.", list_of(declared.names(), "and"));
  findings.report(code, span, "The contract has no {} `{}` here.{}", noun, shortened(name), others)
      .suggest(declared.nearest(name));
  return true;
}

}  // namespace opengdd
