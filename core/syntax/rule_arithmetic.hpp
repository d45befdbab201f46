#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/syntax/rule.hpp"
#include "core/text/explanation.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {

// Everything here takes a rule without an error, and one number for each of its names.

struct ArithmeticFault {
  enum class Kind { DivisionByZero, Overflow };

  Kind kind = Kind::Overflow;
  /// The divisor, or the expression that overflows.
  Span span;
};

struct SideResult {
  double number = 0;
  std::optional<ArithmeticFault> fault;
};

struct RuleResult {
  double left = 0;
  double right = 0;
  /// False too when there is a fault.
  bool holds = false;
  std::optional<ArithmeticFault> fault;
};

/// §4 Arithmetic: binary64, rounded at each step, and every step must be finite.
SideResult evaluate(const Expr& side, std::span<const double> numbers);
RuleResult evaluate(const Relation& rule, std::span<const double> numbers);

bool compare(double left, Comparison comparison, double right);

/// "803 >= 700", with as many digits as tell the sides apart.
std::string both_sides(Comparison comparison, const RuleResult& result, Digits digits = Digits::Brief);

/// A part of the line, with each name replaced by its number.
std::string filled_in(const Rule& rule, Span part, std::span<const double> numbers);

/// The second and third lines of the report of a false rule (§4 Evaluation, rule 10).
std::vector<std::string> explain_failure(const Rule& rule, std::span<const double> numbers);

/// Why the rule cannot be computed, or does not hold. Nothing when it holds. `title` follows the word "rule".
std::optional<Explanation> complaint_about(std::string_view title, const Rule& rule, std::span<const double> numbers);

/// "it divides by `x`, which is zero", or the like for an overflow.
std::string explain_fault(const Rule& rule, const ArithmeticFault& fault);

}  // namespace opengdd
