#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/balance/solver/system_builder.hpp"

namespace opengdd {

/// Rules that are proved not to hold together, whatever the numbers.
struct Conflict {
  std::set<std::string_view> rules;
  /// For each, numbers were found with which all the others hold.
  bool is_minimal = true;
};

/// Looks for one among a system's constraints. `hardest` is where to look first, and may be empty.
std::optional<Conflict> find_conflict(RuleBook& book, const Locks& locks, const System& system,
                                      const std::vector<std::size_t>& hardest, Work& work);

}  // namespace opengdd
