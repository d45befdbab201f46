#include "core/compute/record_lines.hpp"

#include <cmath>

#include "core/text/strings.hpp"

namespace opengdd {

Operands LineEvaluator::operands_of(const RecordLine& line) {
  Operands operands;
  if (!line.is_sound()) {
    operands.take(Reading::lacking(Lack::Kind::Unreadable, line.name, line.fault));
    return operands;
  }
  cells_.spend(line.rule.size());
  operands.numbers.reserve(line.inputs.size());
  for (std::size_t i = 0; i < line.inputs.size(); ++i)
    operands.numbers.push_back(operands.take(read(line.inputs[i], line.rule.names[i])));
  return operands;
}

Reading LineEvaluator::read(const LineInput& input, std::string_view name) {
  constexpr std::size_t kStepsOfAField = 30;
  cells_.spend(kStepsOfAField * input.path.size());
  switch (input.kind) {
    case LineInput::Kind::Column: return cells_.column(record_, input.column);
    case LineInput::Kind::Sum: return sum_of(input, nullptr);
    case LineInput::Kind::Quantity: return cells_.number(name);
    case LineInput::Kind::Field: break;
  }
  return read_field(input);
}

Reading LineEvaluator::read_field(const LineInput& input) {
  const auto [value, address, owner, lack] = scopes_.find(input);
  if (lack) return {.lack = lack};
  // Most fields are just what their record says, and need no cell.
  const Scenario& scenario = cells_.scenario();
  const bool may_differ = input.is_open || scenario.supposed.contains(address) || scenario.chosen.contains(address) ||
                          scenario.rewritten.contains(address);
  if (may_differ && !address.empty() && value.exists()) return cells_.number(address);
  if (value.is_number() && std::isfinite(value.number())) return {value.number()};
  const std::string& field = input.path.back().field;
  return value.exists() && !value.is_null()
             ? Reading::lacking(Lack::Kind::Fault, "", fmt::format("`{}` holds no number", field))
             : Reading::lacking(Lack::Kind::AbsentField, field, fmt::format("it lacks `{}`", field));
}

Reading LineEvaluator::sum_of(const LineInput& sum, std::vector<std::string>* terms) {
  const auto fault = [](std::string reason) { return Reading::lacking(Lack::Kind::Fault, "", std::move(reason)); };
  const LineScopes::Field list = scopes_.find(sum);
  if (list.lack) return {.lack = list.lack};
  // An absent list is empty.
  if (list.value.exists() && !list.value.is_null() && !list.value.is_list())
    return fault(fmt::format("`{}` holds no list", sum.path.back().field));
  const RecordLine& body = sum.body.front();
  Operands all;
  double total = 0;
  for (const Value& item : list.value.items()) {
    if (!scopes_.enter(sum, list, item))
      return fault(fmt::format("its sums run over more than {} items", kMostItemsSummed));
    const Operands operands = operands_of(body);
    scopes_.leave();
    total += all.take(operands.result_of(body.rule, body.rule.left));
    if (terms != nullptr && operands.is_complete)
      terms->push_back(filled_in(body.rule, body.rule.left.span, operands.numbers));
  }
  if (!all.is_complete) return {.lack = all.lack};
  if (!std::isfinite(total)) return fault("its sum is too large a number");
  return {.number = total, .rests_on_guess = all.rests_on_guess};
}

std::vector<std::string> LineEvaluator::workings_of(const RecordLine& line) {
  constexpr std::size_t kLongestWorking = 240;
  std::vector<std::string> workings;
  for (std::size_t i = 0; i < line.inputs.size(); ++i) {
    const bool is_column = line.inputs[i].kind == LineInput::Kind::Column;
    const RecordLine& source = is_column ? columns_of(cells_.view(), record_.collection)[line.inputs[i].column] : line;
    const auto lone = is_column ? source.rule.left.lone_variable() : i;
    std::vector<std::string> terms;
    if (lone && source.inputs[*lone].kind == LineInput::Kind::Sum) {
      sum_of(source.inputs[*lone], &terms);
      if (terms.empty()) terms.emplace_back("0, since the list is empty");
    } else if (is_column) {
      terms.push_back(filled_in(source.rule, source.rule.left.span, operands_of(source).numbers));
    }
    if (!terms.empty())
      workings.push_back(fmt::format("{} = {}", line.rule.names[i], shortened(join(terms, " + "), kLongestWorking)));
  }
  return workings;
}

}  // namespace opengdd
