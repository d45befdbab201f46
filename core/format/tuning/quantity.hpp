#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>

#include "core/format/kinds.hpp"
#include "core/index/declared.hpp"
#include "core/index/view.hpp"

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

/// A named number of the design, which a rule can read: a tuning key, or a numeric field of a record.
struct Quantity {
  /// As a rule writes it.
  std::string_view name;
  /// The value or the guess, as the file has it.
  std::optional<double> written;
  /// What the default answers set it to.
  std::optional<double> by_default;
  /// What its pins agree on.
  PerEnvironment pinned;
  std::optional<Range> range;
  bool is_open = false;
  bool is_record_field = false;
  bool must_be_whole = false;

  bool can_move() const { return is_open || range; }
  bool is_unbounded() const { return is_open && !range; }
  /// All that a build may make it.
  Range freedom() const;
  /// The number that a pin may read.
  std::optional<double> base_in(Environment environment) const;
  /// The base, or what pins make it.
  std::optional<double> decided_in(Environment environment) const;
  /// The base, or the guess. §4 Evaluation: guesses stand in only beside the package defaults.
  std::optional<double> number_in(Environment environment) const;
  /// What is decided, or else the guess.
  std::optional<double> best_known_in(Environment environment) const;
};

using NumbersByName = std::map<std::string, double, std::less<>>;

/// Why a rule cannot read a name.
struct NoQuantity {
  /// Completes "Rule "x" reads `name`, ...". Nothing while its file does not parse, when nothing is known about it.
  std::optional<std::string> reason;
};

/// Leaves `range` empty, since no verdict on a rule depends on it. `name` must outlive the result.
std::variant<Quantity, NoQuantity> read_quantity(const View& view, std::string_view name);
/// With its range. Nothing when a rule could not read `name`, or that range is at fault.
std::optional<Quantity> quantity_of(const View& view, std::string_view name);
/// Where the quantity's name is declared.
std::optional<Place> place_of_quantity(const View& view, std::string_view name);

}  // namespace opengdd
