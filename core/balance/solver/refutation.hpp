#pragma once

#include <cstdint>
#include <optional>

#include "core/balance/solver/system.hpp"

namespace opengdd {

// Proofs that no numbers satisfy a system, in the rules' own arithmetic.

/// Which unknowns may hold only whole numbers. Each kind includes the one before.
enum class Wholeness : std::uint8_t { IntegerFields, Counts, LikelyCounts };

bool is_kept_whole(const Unknown& unknown, Wholeness wholeness);

/// The system's box, less what its constraints rule out one by one. Nothing when that is all of it.
std::optional<Box> narrowed_box(const System& system, Wholeness wholeness, Work& work);

struct Verdict {
  bool is_impossible = false;
  /// A point at which every constraint holds, if the search met one.
  std::optional<Point> point;
};

/// Narrows and cuts the box until nothing is left or a point is found, for at most `most_cuts` cuts.
Verdict branch_and_prune(const System& system, Wholeness wholeness, std::size_t most_cuts, Work& work);

}  // namespace opengdd
