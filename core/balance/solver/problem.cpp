#include "core/balance/solver/problem.hpp"

namespace opengdd {

Requirement Requirement::of(const Design& design, const Criterion& criterion, const Record& record) {
  Requirement requirement{.name = std::string(criterion.name), .line = criterion.line, .record = record};
  if (criterion.kind == Criterion::Kind::Rule) return requirement;
  requirement.kind = criterion.kind == Criterion::Kind::Check ? Kind::Check : Kind::Result;
  if (!record.id.empty())
    requirement.owner = address_of(names::Record{std::string(record.collection), std::string(record.id)});
  if (auto rule = plain_rule_of(design, criterion, record))
    requirement.rule = std::make_shared<const Rule>(*std::move(rule));
  return requirement;
}

Judgement Requirement::judge(const Build& build) const {
  if (kind == Kind::Rule) return build.judge(name);
  if (kind == Kind::Check) return build.judge(*line, &record);
  if (kind == Kind::Result) return Criterion{Criterion::Kind::Result, name, line}.judge(build, record);
  std::vector<double> numbers;
  for (const std::string& key : rule->names) {
    const auto number = build.read(key).number;
    if (!number) return {Judgement::State::Waits};
    numbers.push_back(*number);
  }
  const RuleResult result = evaluate(*rule, numbers);
  return {.state = result.holds ? Judgement::State::Holds : Judgement::State::Fails, .result = result};
}

FormulaInputs Requirement::inputs(const Build& build) const {
  return kind == Kind::Contract ? FormulaInputs{{rule->names.begin(), rule->names.end()}}
                                : Criterion{.name = name, .line = line}.inputs(build);
}

bool Problem::is_tried_as_written(std::string_view rule) const {
  return std::ranges::all_of(find_rule(design, rule)->names, [&](const std::string& name) {
    return quantity_of(design, name)->decided_in(Environment::Authored).has_value();
  });
}

}  // namespace opengdd
