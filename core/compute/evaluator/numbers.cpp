// Arithmetic, and the functions of numbers.

#include <cmath>
#include <optional>

#include "core/compute/evaluator/operations.hpp"
#include "core/text/elementary.hpp"

namespace opengdd::evaluator {
namespace {

double remainder_with_sign_of(double number, double divisor) {
  const double rest = std::fmod(number, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/// Not finite where there is no result.
double result_of(Operation operation, double left, double right) {
  switch (operation) {
    case Operation::Add: return left + right;
    case Operation::Subtract: return left - right;
    case Operation::Multiply: return left * right;
    case Operation::Divide: return left / right;
    case Operation::Power: return power(left, right);
    case Operation::Min: return right < left ? right : left;
    case Operation::Max: return left < right ? right : left;
    case Operation::Log: return logarithm(left, right);
    case Operation::Round: return round_to_digits(left, right);
    case Operation::Mod: return remainder_with_sign_of(left, right);
    case Operation::Negate: return -left;
    case Operation::Floor: return std::floor(left);
    case Operation::Ceil: return std::ceil(left);
    case Operation::Abs: return std::abs(left);
    case Operation::Sqrt: return std::sqrt(left);
    case Operation::Ln: return natural_log(left);
    case Operation::Exp: break;
  }
  return exponential(left);
}

/// `last` gave the right operand.
Operand no_result(Machine& machine, const Code& code, const Code& last, Operation operation, double left,
                  double right) {
  if ((operation == Operation::Divide || operation == Operation::Mod) && right == 0)
    return machine.fault(last, fmt::format("it divides by `{}`, which is zero", last.words()));
  std::string why = "gives too large a number";
  const std::string number = format_readable(left);
  if (operation == Operation::Sqrt) why = fmt::format("takes the root of {}, which is below zero", number);
  if (operation == Operation::Log)
    why = fmt::format("has the base {}, which must be above zero and not 1", format_readable(right));
  if ((operation == Operation::Ln || operation == Operation::Log) && left <= 0)
    why = fmt::format("takes the logarithm of {}, which is not above zero", number);
  if (operation == Operation::Power && left == 0) why = "raises zero to a power below zero";
  if (operation == Operation::Power && left < 0 && !is_whole(right))
    why = fmt::format("raises {}, which is below zero, to a fractional power", number);
  return machine.fault(code, fmt::format("`{}` {}", code.words(), why));
}

Operand apply_at(Machine& machine, const Code& code, const Code& last, Operation operation, const Operand& left,
                 const Operand& right) {
  constexpr std::size_t kStepsOfAnElementaryFunction = 40;
  const bool is_slow = operation == Operation::Power || operation == Operation::Log || operation == Operation::Round ||
                       operation >= Operation::Ln;
  if (left.is_number() && right.is_number()) {
    if (is_slow) machine.spend(kStepsOfAnElementaryFunction);
    const double result = result_of(operation, left.number, right.number);
    return std::isfinite(result) ? Operand::of(result)
                                 : no_result(machine, code, last, operation, left.number, right.number);
  }
  if (left.is_lack() || right.is_lack()) return graver(left, right);
  if (operation == Operation::Add) return combine_rolls(machine, code, Operand::of(0.0), left, right, nullptr);
  std::optional<std::pair<double, double>> failed;
  Operand rolled = combine_rolls(machine, code, Operand::of(0.0), left, right, [&](double one, double other) {
    if (is_slow) machine.spend(kStepsOfAnElementaryFunction);
    const double result = result_of(operation, one, other);
    if (!std::isfinite(result) && !failed) failed = {one, other};
    return result;
  });
  return failed ? no_result(machine, code, last, operation, failed->first, failed->second) : rolled;
}

/// A number, a roll of numbers, or a lack.
Operand numeric(Machine& machine, const Code& code) {
  Operand value = machine.run(code);
  if (!value.gives(Type::Number)) value = machine.refuse(code, value, Type::Number);
  return value;
}

Operation operation_for(char symbol) {
  if (symbol == '+' || symbol == '-') return symbol == '+' ? Operation::Add : Operation::Subtract;
  return symbol == '*' ? Operation::Multiply : Operation::Divide;
}

}  // namespace

Operand apply(Machine& machine, const Code& code, Operation operation, const Operand& left, const Operand& right) {
  return apply_at(machine, code, code, operation, left, right);
}

Operand run_arithmetic(Machine& machine, const Code& code) {
  Operand total = numeric(machine, code.children.front());
  for (const Code& operand : std::span(code.children).subspan(1)) {
    const Operand next = numeric(machine, operand);
    const Operation operation = operation_for(operand.joined_by);
    const double result = result_of(operation, total.number, next.number);
    if (total.is_number() && next.is_number() && std::isfinite(result)) {
      total.number = result;
    } else {
      total = apply_at(machine, code, operand, operation, total, next);
    }
  }
  return total;
}

Operand run_operation(Machine& machine, const Code& code) {
  const auto operation = static_cast<Operation>(code.slot);
  Operand total = numeric(machine, code.children.front());
  if (code.children.size() == 1 && operation != Operation::Min && operation != Operation::Max)
    return apply(machine, code, operation, total, Operand::of(0.0));
  for (const Code& operand : std::span(code.children).subspan(1))
    total = apply_at(machine, code, operand, operation, total, numeric(machine, operand));
  return total;
}

Operand run_clamp(Machine& machine, const Code& code) {
  const Operand number = numeric(machine, code.children[0]);
  const Operand low = numeric(machine, code.children[1]);
  const Operand high = numeric(machine, code.children[2]);
  if (number.is_lack() || low.is_lack() || high.is_lack()) return graver(graver(number, low), high);
  const double greatest_low = low.is_number() ? low.number : low.roll().distribution.outcomes().back().value;
  const double least_high = high.is_number() ? high.number : high.roll().distribution.outcomes().front().value;
  if (greatest_low > least_high) {
    const auto [least, most] = format_apart(greatest_low, least_high);
    return machine.fault(
        code, fmt::format("`{}` has the low end {}, which is above its high end {}", code.words(), least, most));
  }
  return apply(machine, code, Operation::Min, apply(machine, code, Operation::Max, number, low), high);
}

}  // namespace opengdd::evaluator
