#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

struct FormulaLine;

/// Why a name has no number.
struct Lack {
  /// When a line meets several, the later kind counts.
  enum class Kind : std::uint8_t {
    /// The arithmetic fails, or needs its own result.
    Fault,
    /// An open number has no guess.
    NoGuess,
    /// The record does not hold a field.
    AbsentField,
    /// A line or a file has an error of its own, or formulas need one another's results.
    Unreadable,
  };

  Kind kind = Kind::Fault;
  /// The name at the root of it. Empty for a fault in the very line that was asked about.
  std::string name;
  /// A clause, as in "it divides by `count`, which is zero".
  std::string reason;
  /// The formula in which it arose, if in one, and the place in that formula's text.
  const FormulaLine* line = nullptr;
  Span span;

  static std::shared_ptr<const Lack> of(Kind kind, std::string_view name, std::string reason) {
    return std::make_shared<const Lack>(Lack{kind, std::string(name), std::move(reason)});
  }

  /// The reason, with whose it is where that does not say.
  std::string words() const {
    return kind == Kind::Fault && !name.empty() ? "`" + name + "` cannot be computed: " + reason : reason;
  }
};

/// What a name is in one build.
struct Reading {
  enum class Origin : std::uint8_t { Written, Guess, Answer, Chosen, Supposed, Pin, Formula };

  std::optional<double> number;
  /// Set exactly when there is no number.
  std::shared_ptr<const Lack> lack;
  /// The question of an answer, or the rule of a pin or a formula. For a figure or a column, its own name.
  std::string_view source;
  Origin origin = Origin::Written;
  /// It is a guess or is computed from one, so the builder may make it something else.
  bool rests_on_guess = false;
  /// The figure or column that computed it, if one did.
  const FormulaLine* line = nullptr;

  bool is_computed() const { return origin == Origin::Pin || origin == Origin::Formula; }
};

/// What one build makes of a rule or of a check.
struct Judgement {
  enum class State : std::uint8_t {
    Holds,
    /// It is false, or its arithmetic fails.
    Fails,
    /// For an open number that has no guess.
    Waits,
    /// The record lacks a field that the check reads.
    Skipped,
    /// It cannot be read, or reads something that cannot.
    Invalid,
  };

  State state = State::Invalid;
  /// One for each name of a rule. Empty when there is a lack, and for a check.
  std::vector<double> numbers;
  /// A check has its sides here only if it is one comparison of numbers.
  RuleResult result;
  std::shared_ptr<const Lack> lack;
  bool rests_on_guess = false;
  /// It is about the numbers as written, which this build's answers replace. See `telling_judgement`.
  bool is_before_answers = false;
  /// Unless it holds: what is the matter, with the arithmetic.
  Explanation complaint;

  /// `title` starts the complaint, as in `rule "fair"`.
  static Judgement without_numbers(std::string_view title, std::shared_ptr<const Lack> lack);

  bool holds() const { return state == State::Holds; }
  bool fails() const { return state == State::Fails; }
  /// Unless it holds: the complaint in one clause, as in "3 * 2 = 6, which is not < 5".
  std::string reason() const { return lack ? lack->words() : complaint.lines.at(1); }
};

}  // namespace opengdd
