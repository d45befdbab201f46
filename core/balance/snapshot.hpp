#pragma once

#include "core/balance/model.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// What one build decides, as the builder typed it.
struct BuildChoices {
  /// A question's id, and its answer.
  std::vector<std::pair<std::string, std::string>> answers;
  /// A ranged or open number, and its value.
  std::vector<std::pair<std::string, std::string>> numbers;
};

/// §5 The resolved tuning snapshot.
struct Snapshot {
  NumbersByName values;
  /// A sentence for each guess that was taken.
  std::vector<std::string> notes;
  /// With any of these, `values` must not be used.
  std::vector<Explanation> errors;
};

/// Follows §5's procedure, then checks every rule over the result.
Snapshot resolve_snapshot(const Package& package, const BuildChoices& choices);

}  // namespace opengdd
