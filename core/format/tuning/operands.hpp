#pragma once

#include <array>

#include "core/format/kinds.hpp"
#include "core/index/view.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

/// §4 Environments: the numbers as written, and with the questions' default answers applied.
enum class Environment : std::uint8_t { Authored, Defaults };
inline constexpr std::array kEnvironments{Environment::Authored, Environment::Defaults};

/// A number in each environment, if it has one there.
struct PerEnvironment {
  std::array<std::optional<double>, kEnvironments.size()> numbers;

  const std::optional<double>& operator[](Environment in) const { return numbers.at(static_cast<std::size_t>(in)); }
  std::optional<double>& operator[](Environment in) { return numbers.at(static_cast<std::size_t>(in)); }
  bool operator==(const PerEnvironment&) const = default;
};

/// §4 Pins, by the record field's name, placed on the rule's name.
struct Pin {
  std::string rule;
  PerEnvironment number;

  bool operator==(const Pin&) const = default;
};
inline constexpr Kind<Pin> kPin{};
/// Each pin of a field is compared with all its others.
constexpr std::size_t kMostPins = 100;
/// The pins of a kFieldValue that count: those within the limit.
inline Declarations<Pin> pins_of(const View& view, std::string_view field) {
  return view.all(kPin, field).first(kMostPins);
}

/// What a name in a rule stands for.
struct Operand {
  /// Why a rule cannot read it, completing "Rule "x" reads `name`, ...". Empty when it can.
  std::string fault;
  /// Its file does not parse at present, so nothing is known about it.
  bool is_unavailable = false;
  bool is_record_field = false;
  bool is_open = false;
  bool must_be_whole = false;
  /// The numbers that a pin may read.
  PerEnvironment base;
  /// The base, and what pins add to it.
  PerEnvironment decided;
  std::optional<double> guess;
};

Operand operand_of(const View& view, std::string_view name);
/// One for each of the rule's names.
std::vector<Operand> operands_of(const View& view, const Rule& rule);
/// Where the number of a name in a rule is written.
std::optional<Place> place_of_operand(const View& view, std::string_view name);

/// A rule with one set of numbers.
struct RuleTrial {
  std::vector<double> numbers;
  RuleResult result;
  Environment environment = Environment::Authored;
  bool uses_guesses = false;
};

/// §4 Evaluation: the rule with the authored numbers, with the defaults where those differ, and with guesses where
/// numbers are undecided. Empty when the rule has an error or lacks a number.
std::vector<RuleTrial> trials_of(const Rule& rule, const std::vector<Operand>& operands);

}  // namespace opengdd
