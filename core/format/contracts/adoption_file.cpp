#include "core/format/contracts/adoption_file.hpp"

#include "core/format/addresses.hpp"
#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/choices.hpp"
#include "core/format/contracts/citations.hpp"
#include "core/format/contracts/conditions.hpp"
#include "core/format/contracts/definition.hpp"
#include "core/format/contracts/rows.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Whether the line can be read, and names only declared values.
bool check_comparison_text(Check& check, const Adoption& adoption, const JsonValue& entry, const Rule& rule) {
  JsonStringSource source(check.text(), entry.span);
  if (rule.error) {
    check.report(Code::ContractRuleInvalid, rule.line.empty() ? entry.span : source.span_of(rule.error->span),
                 "Rule \"{}\" cannot be read: {}.", shortened(entry.key), rule.error->message);
    return false;
  }
  return std::ranges::none_of(rule.mentions, [&](const RuleMention& mention) {
    return report_if_undeclared(check, Code::ContractRuleInvalid, adoption.declarations, "value",
                                rule.names[mention.name], source.span_of(mention.span));
  });
}

/// §10.6 rule 4.
void report_waiting_rule(Check& check, const JsonValue& entry, const std::vector<std::string_view>& missing) {
  Finding& finding =
      check.report(Code::ContractRuleInvalid, entry.text_span(), "Rule \"{}\" cannot be checked until `values` has {}.",
                   shortened(entry.key), list_of(missing, "and"));
  finding.with_data("rule", entry.key).with_data("waits_on", std::vector<std::string>(missing.begin(), missing.end()));
  finding.is_dependent = true;
}

void report_broken_comparison(Check& check, const Adoption& adoption, const JsonValue& entry, const Rule& rule,
                              const std::vector<double>& numbers) {
  const auto complaint = complaint_about(fmt::format("\"{}\"", entry.key), rule, numbers);
  if (!complaint) return;
  const Span span = rule.names.empty() ? entry.text_span() : adoption.values[rule.names.front()].mark();
  check.report(evaluate(rule, numbers).fault ? Code::ContractRuleInvalid : Code::ContractRuleFailed, span, *complaint)
      .note(entry.name_span(), "the contract's rule");
}

void check_comparison(Check& check, const Adoption& adoption, const ResolvedValues& resolved, const JsonValue& entry) {
  const Rule rule = parse_rule(entry.string, RuleNames::Bare);
  if (!check_comparison_text(check, adoption, entry, rule)) return;
  std::vector<std::string_view> missing;
  std::vector<double> numbers;
  for (const std::string& name : rule.names) {
    if (!adoption.is_active(name)) return;
    if (!adoption.values.has(name)) missing.emplace_back(name);
    if (const auto number = number_of(resolved, name)) numbers.push_back(*number);
  }
  if (!missing.empty()) return report_waiting_rule(check, entry, missing);
  if (numbers.size() == rule.names.size()) report_broken_comparison(check, adoption, entry, rule, numbers);
}

bool has_rule_shape(const Check& check, const JsonValue& entry) {
  std::vector<Finding> faults;
  check_shape(check.into(faults), entry, contract_rule_shape(),
              ShapeRules(Code::ContractRuleInvalid).with_annotations());
  return faults.empty() && is_kebab_case(entry.key);
}

void check_forbidden_answers(Check& check, const Adoption& adoption, const JsonValue& entry) {
  const std::size_t earlier_findings = check.reported().size();
  check_condition_names(check, adoption, entry["forbid"], ConditionOwner::Rule);
  if (check.reported().size() > earlier_findings || !has_rule_shape(check, entry) || !adoption.holds(entry["forbid"]))
    return;

  std::vector<Span> answers;
  for (const JsonValue* flag : flags_in(entry["forbid"])) {
    const JsonValue& answer = adoption.answers[flag->key];
    if (adoption.is_asked(flag->key) && is_among(answer.string, strings_of(*flag))) answers.push_back(answer.mark());
  }
  Finding& finding = check.report(Code::ContractRuleForbidden, answers.empty() ? entry.mark() : answers.front(), "{}",
                                  entry["message"].string);
  if (entry["severity"].is("warning")) finding.severity = Severity::Warning;
  finding.note(entry.name_span(), "the contract's rule");
  for (std::size_t i = 1; i < answers.size(); ++i) finding.note(answers[i], "together with this answer");
}

/// §10.6. A rule that the designer's choices break is reported on those choices, since the rule is not theirs to edit.
void check_contract_rules(Check& check, const Adoption& adoption, const ResolvedValues& resolved) {
  for (const JsonValue& entry : adoption.rules) {
    if (entry.is_string()) check_comparison(check, adoption, resolved, entry);
    if (entry.is_object()) check_forbidden_answers(check, adoption, entry);
  }
}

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
