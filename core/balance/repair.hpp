#pragma once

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
};

/// Those of numbers that are meant to move come first. Empty for a rule that holds.
std::vector<Repair> repairs_of(RuleBook& book, std::string_view rule);

struct NarrowedRange {
  std::string_view key;
  Range range;
};

/// Ranges over which a rule is proved to hold. They keep each key's number, and all that answers set it to.
using Narrowing = std::vector<NarrowedRange>;

/// One for each range that can protect the rule alone; failing that, one of several ranges together.
std::vector<Narrowing> narrowings_of(RuleBook& book, std::string_view rule);

}  // namespace opengdd
