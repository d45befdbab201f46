#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
inline constexpr std::array<std::string_view, 6> kComparisonSymbols{"==", "!=", "<", "<=", ">", ">="};

/// One step of an expression, in postfix order: it takes `operands` results from the stack and leaves one.
struct ExprStep {
  enum class Kind : std::uint8_t { Number, Variable, Negate, Add, Subtract, Multiply, Divide, Min, Max, Floor };

  Kind kind = Kind::Number;
  std::uint16_t operands = 0;
  /// Its index in the names that go with the expression: for a rule, Rule::names.
  std::uint32_t variable = 0;
  /// The text of the whole expression that this step completes.
  Span span;
  double number = 0;
};

/// Arithmetic over numbered variables.
struct Expr {
  std::vector<ExprStep> steps;
  Span span;

  static Expr of_number(double number) { return {{{.number = number}}, {}}; }
  static Expr of_variable(std::size_t variable);

  /// The variable, when the expression is one alone, in parentheses or not.
  std::optional<std::size_t> lone_variable() const;
  /// With `replacements[i]` in the place of variable `i`. What is put in takes the span of what it replaces.
  Expr substituted(std::span<const Expr> replacements) const;
};

/// Two expressions over the same variables, compared.
struct Relation {
  Expr left;
  Expr right;
  Comparison comparison = Comparison::Equal;

  std::size_t size() const { return left.steps.size() + right.steps.size(); }
  /// How often each variable is read, up to the last that is.
  std::vector<std::size_t> uses() const;
  bool repeats_a_variable() const;
  Relation substituted(std::span<const Expr> replacements) const;
};

}  // namespace opengdd
