#include "core/format/contracts/rules.hpp"

#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/conditions.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"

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

}  // namespace

void check_contract_rules(Check& check, const Adoption& adoption, const ResolvedValues& resolved) {
  for (const JsonValue& entry : adoption.rules) {
    if (entry.is_string()) check_comparison(check, adoption, resolved, entry);
    if (entry.is_object()) check_forbidden_answers(check, adoption, entry);
  }
}

}  // namespace opengdd
