#pragma once

#include "core/balance/criteria.hpp"
#include "core/balance/proof.hpp"

namespace opengdd {

/// Whether some build can break a criterion.
struct Prospect {
  Outlook outlook = Outlook::Undecided;
  /// For a breakable one: the numbers that a builder chooses, with which a Build has found that it fails.
  NumbersByName witness;
  /// A sentence that starts with "Always holds", "Can be broken" or "Undecided".
  std::string summary;
  /// The presets that break it with the numbers as they are.
  std::vector<PresetFailure> presets;
};

/// It always holds if every preset was tried and a builder can move none of its numbers, or if it is plain arithmetic
/// that intervals prove. A witness is looked for at the ends of the ranges.
Prospect prospect_of(const Design& design, PresetBuilds& builds, const Criterion& criterion);

}  // namespace opengdd
