#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/balance/solver/system_builder.hpp"

namespace opengdd {

/// Requirements that are proved not to hold together, whatever the numbers.
struct Conflict {
  std::vector<Requirement> requirements;
  /// For each, numbers were found with which all the others hold.
  bool is_minimal = true;
  /// Locks that are to blame: numbers were found for these requirements with any one of them lifted, or else all.
  std::vector<std::string> locks;
  bool needs_all_unlocked = false;
  /// Keys that are taken for counts, when fractions in them would make these requirements hold.
  std::vector<std::string> counts;
};

/// Looks for one in a part of the builder's system. `hardest` is where to look first, and may be empty.
std::optional<Conflict> find_conflict(const Problem& problem, const SystemBuilder& builder, const System& part,
                                      const std::vector<std::size_t>& hardest, Work& work);

}  // namespace opengdd
