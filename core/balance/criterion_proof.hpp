#pragma once

#include "core/balance/preset_builds.hpp"
#include "core/balance/proof.hpp"

namespace opengdd {

/// Whether some build can break a criterion.
struct CriterionProof {
  Outlook outlook = Outlook::Undecided;
  /// For a breakable one: the numbers that a builder chooses, with which a Build has found that it fails.
  NumbersByName witness;
  /// A sentence that starts with "Always holds", "Can be broken" or "Undecided".
  std::string summary;
  /// The presets that break it with the numbers as they are.
  std::vector<std::string> false_under;
};

/// It always holds if every preset was tried and a builder can move none of its numbers, or if it is plain arithmetic
/// that intervals prove. A witness is looked for at the ends of the ranges.
CriterionProof prove_criterion(const Design& design, PresetBuilds& builds, const Criterion& criterion);

}  // namespace opengdd
