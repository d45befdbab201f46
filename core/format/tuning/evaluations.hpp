#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/format/tuning/quantity.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

/// What the names of a rule stand for.
struct RuleInputs {
  /// One for each name. That of a name that cannot be read has no number.
  std::vector<Quantity> quantities;
  /// The first name that is known not to be a quantity, and why. See NoQuantity.
  std::optional<std::pair<std::size_t, std::string>> fault;
  /// The first name of which nothing is known at present.
  std::optional<std::size_t> unavailable;
};

RuleInputs read_inputs(const View& view, const Rule& rule);

/// A rule with one set of numbers.
struct RuleEvaluation {
  std::vector<double> numbers;
  RuleResult result;
  Environment environment = Environment::Authored;
  bool uses_guesses = false;
};

/// §4 Evaluation: the rule with the authored numbers, with the defaults where those differ, and with guesses where
/// numbers are undecided. Empty when the rule has an error or lacks a number.
std::vector<RuleEvaluation> evaluations_of(const Rule& rule, const RuleInputs& inputs);

}  // namespace opengdd
