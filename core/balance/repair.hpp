#pragma once

#include <optional>
#include <vector>

#include "core/balance/rule_book.hpp"

namespace opengdd {

struct NumberChange {
  /// The number's text.
  Place place;
  double number = 0;
};

/// A change to one number that mends a false rule, and leaves every rule that reads the number true.
struct Repair {
  std::string_view name;
  /// The rule may be false with the number as written, with the default answer that sets it, or with both.
  std::optional<NumberChange> written;
  std::optional<NumberChange> by_default;
  /// The new numbers of those that follow it.
  NumbersByName followers;
};

/// Candidates for a repair: the rule's numbers and the sources of their formulas, ranged and open ones first. None for
/// a rule that holds.
std::vector<std::string_view> numbers_to_repair(RuleBook& book, std::string_view rule);
std::optional<Repair> repair_by(RuleBook& book, std::string_view rule, std::string_view number);

struct NarrowedRange {
  std::string_view key;
  Range range;
};

/// Ranges over which a rule is proved to hold. They keep each key's number, and all that answers set it to.
using Narrowing = std::vector<NarrowedRange>;

/// One for each range that can protect the rule alone; failing that, one of several ranges together.
std::vector<Narrowing> narrowings_of(RuleBook& book, std::string_view rule);

}  // namespace opengdd
