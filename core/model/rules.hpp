#pragma once

#include <optional>
#include <vector>

#include "core/format/tuning/quantity.hpp"
#include "core/index/check.hpp"
#include "core/model/design.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

/// A rule of tuning.json that is in force.
struct RuleEntry {
  std::string_view name;
  const Rule* rule = nullptr;
  Place name_place;
  /// With its quotation marks.
  Place line_place;
};

/// Null when there is no such rule.
const Rule* find_rule(const View& view, std::string_view name);
/// In the order of the file.
std::vector<RuleEntry> rules_of(const Design& design);
/// Those of a file that touch `range`.
std::vector<RuleEntry> rules_in(const Design& design, const File& file, Span range);
/// The rule that a check of tuning.json is on.
std::optional<RuleEntry> own_rule(const Check& check);
/// The rules that name a key or a record field themselves, in the order of the file.
std::vector<std::string_view> rules_naming(const Design& design, std::string_view address);

/// Whether the rule has an error or a warning for being false with just these numbers.
bool is_reported_false(const View& view, const Rule& rule, const std::vector<double>& numbers);

/// The side of a rule that gives a quantity its number.
struct Formula {
  std::string_view rule_name;
  const Rule* rule = nullptr;
  /// Over the rule's names.
  const Expr* expr = nullptr;

  /// The indices of the names that `expr` reads, each once.
  std::vector<std::size_t> inputs() const;
  std::vector<std::string_view> input_names() const;
};

inline std::vector<std::string_view> input_names_of(const std::optional<Formula>& formula) {
  return formula ? formula->input_names() : std::vector<std::string_view>();
}

/// §4 Pins: what decides an open record field, if anything does.
std::optional<Formula> pin_of(const View& view, const Quantity& quantity);

/// The rule `address == expression`, if there is exactly one. It may still depend on itself: see compute/formulas.hpp.
std::optional<Formula> lone_equation_of(const View& view, std::string_view address);

}  // namespace opengdd
