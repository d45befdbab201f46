#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/merge/json_merge.hpp"

namespace opengdd {

// Git's conflict markers, written and read.

constexpr std::size_t kUsualMarkerSize = 7;

/// Our text with the merge's clean edits, and markers around the fewest lines that hold each conflict.
std::string merged_text(std::string_view ours, const JsonMerge& merge, std::size_t marker_size = kUsualMarkerSize);

/// The versions that a text with conflicts stands for.
struct ConflictSides {
  /// Only if every conflict has the `|||||||` part that git's diff3 style writes.
  std::optional<std::string> base;
  std::string ours;
  std::string theirs;
};

/// Nothing for a text without conflicts, or whose markers are out of order.
std::optional<ConflictSides> sides_of_conflicts(std::string_view text);

}  // namespace opengdd
