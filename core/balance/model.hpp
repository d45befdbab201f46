#pragma once

// A rule and its numbers, as the reasoning sees them. These read the index only through a View, so checks can use them.

#include <map>
#include <memory>

#include "core/balance/enclosure.hpp"
#include "core/format/tuning/operands.hpp"

namespace opengdd {

using NumbersByName = std::map<std::string, double, std::less<>>;

/// A tuning key or a numeric record field.
struct Quantity {
  std::string_view name;
  /// The value or the guess, as the file has it.
  std::optional<double> written;
  /// What the default answers set it to.
  std::optional<double> by_default;
  std::optional<Range> range;
  bool is_open = false;
  bool is_record_field = false;
  bool must_be_whole = false;

  bool can_move() const { return is_open || range; }
  bool is_unbounded() const { return is_open && !range; }
  /// All that a build may make it.
  Range freedom() const;
  /// §4 Evaluation: guesses stand in only beside the package defaults.
  std::optional<double> number_in(Environment environment) const;
};

/// Nothing when a rule could not read `name`, or its range is at fault. `name` must outlive the result.
std::optional<Quantity> quantity_of(const View& view, std::string_view name);

/// §4 Pins: the side of a rule that decides the open record field at `address`, as text. Empty when none does.
std::string pin_formula_of(const View& view, std::string_view address);

/// A rule over numbers that move independently. A pinned field follows the numbers that its pin reads, so it is
/// replaced by the pin's formula.
class RuleModel {
 public:
  /// Nothing when the rule cannot be read, names what it may not, or is too long with its pins written out.
  static std::optional<RuleModel> of(const View& view, const Rule& rule);

  const Rule& written_rule() const { return *written_; }
  const Rule& rule() const { return expanded_ ? *expanded_ : *written_; }
  std::optional<std::size_t> index_of(std::string_view name) const;

  /// Nothing when a number is missing there.
  std::optional<std::vector<double>> numbers_in(Environment environment) const;
  /// The first environment in which the rule is false or cannot be computed.
  std::optional<Environment> failing_environment() const;
  /// The numbers for the names of `written_rule`, which include the pinned fields.
  std::vector<double> written_numbers(std::span<const double> numbers) const;
  /// Those and the quantities together.
  NumbersByName numbers_by_name(std::span<const double> numbers) const;

  /// One for each name of `rule`.
  std::vector<Quantity> quantities;

 private:
  bool find_pins(const View& view);
  std::shared_ptr<const Rule> expand_pins() const;

  const Rule* written_ = nullptr;
  std::shared_ptr<const Rule> expanded_;
  /// With pins: for each written name, what stands in its place.
  std::vector<std::string> replacements_;
};

}  // namespace opengdd
