#include "core/syntax/rule_arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

double apply_step(const ExprStep& step, std::span<const double> operands, std::span<const double> numbers) {
  switch (step.kind) {
    case ExprStep::Kind::Number: return step.number;
    case ExprStep::Kind::Variable: return numbers[step.variable];
    case ExprStep::Kind::Negate: return -operands[0];
    case ExprStep::Kind::Add: return operands[0] + operands[1];
    case ExprStep::Kind::Subtract: return operands[0] - operands[1];
    case ExprStep::Kind::Multiply: return operands[0] * operands[1];
    case ExprStep::Kind::Divide: return operands[0] / operands[1];
    case ExprStep::Kind::Min: return *std::ranges::min_element(operands);
    case ExprStep::Kind::Max: return *std::ranges::max_element(operands);
    case ExprStep::Kind::Floor: break;
  }
  return std::floor(operands[0]);
}

std::string show_side(const Rule& rule, const Expr& side, std::span<const double> numbers, const std::string& result) {
  const auto name = side.lone_variable();
  const std::string text = name ? rule.names[*name] : filled_in(rule, side.span, numbers);
  return text == result ? text : fmt::format("{} = {}", text, result);
}

}  // namespace

SideResult evaluate(const Expr& side, std::span<const double> numbers) {
  std::vector<double> stack;
  stack.reserve(side.steps.size());
  Span previous;
  for (const ExprStep& step : side.steps) {
    if (step.kind == ExprStep::Kind::Divide && stack.back() == 0) {
      return {0, ArithmeticFault{ArithmeticFault::Kind::DivisionByZero, previous}};
    }
    const double result = apply_step(step, std::span<const double>(stack).last(step.operands), numbers);
    if (!std::isfinite(result)) return {0, ArithmeticFault{ArithmeticFault::Kind::Overflow, step.span}};
    stack.resize(stack.size() - step.operands);
    stack.push_back(result);
    previous = step.span;
  }
  return {stack.back(), std::nullopt};
}

RuleResult evaluate(const Relation& rule, std::span<const double> numbers) {
  const SideResult left = evaluate(rule.left, numbers);
  const SideResult right = evaluate(rule.right, numbers);
  const auto fault = left.fault ? left.fault : right.fault;
  return {left.number, right.number, !fault && compare(left.number, rule.comparison, right.number), fault};
}

bool compare(double left, Comparison comparison, double right) {
  switch (comparison) {
    case Comparison::Equal: return left == right;
    case Comparison::NotEqual: return left != right;
    case Comparison::Less: return left < right;
    case Comparison::LessOrEqual: return left <= right;
    case Comparison::Greater: return left > right;
    case Comparison::GreaterOrEqual: break;
  }
  return left >= right;
}

std::string filled_in(const Rule& rule, Span part, std::span<const double> numbers) {
  std::string text;
  std::size_t copied = part.begin;
  for (const RuleMention& mention : rule.mentions) {
    if (!part.covers(mention.span)) continue;
    text.append(Span(copied, mention.span.begin).in(rule.line))
        .append(format_readable(numbers[mention.name], Digits::Full));
    copied = mention.span.end;
  }
  return text.append(Span(copied, part.end).in(rule.line));
}

std::string both_sides(Comparison comparison, const RuleResult& result, Digits digits) {
  const auto [left, right] = format_apart(result.left, result.right, digits);
  return fmt::format("{} {} {}", left, symbol_of(comparison), right);
}

std::vector<std::string> explain_failure(const Rule& rule, std::span<const double> numbers) {
  const auto [left, right] =
      format_apart(evaluate(rule.left, numbers).number, evaluate(rule.right, numbers).number, Digits::Full);
  return {rule.line, fmt::format("{}, which is not {} {}", show_side(rule, rule.left, numbers, left),
                                 symbol_of(rule.comparison), show_side(rule, rule.right, numbers, right))};
}

std::optional<Explanation> complaint_about(std::string_view title, const Rule& rule, std::span<const double> numbers) {
  const RuleResult result = evaluate(rule, numbers);
  if (result.holds) return std::nullopt;
  if (result.fault)
    return Explanation{fmt::format("rule {} cannot be computed: {}.", title, explain_fault(rule, *result.fault))};
  return Explanation{fmt::format("rule {} does not hold", title), explain_failure(rule, numbers)};
}

std::string explain_fault(const Rule& rule, const ArithmeticFault& fault) {
  const std::string text = shortened(fault.span.in(rule.line));
  if (fault.kind == ArithmeticFault::Kind::Overflow) return fmt::format("`{}` gives too large a number", text);
  return fmt::format("it divides by `{}`, which is zero", text);
}

}  // namespace opengdd
