#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/result.hpp"
#include "core/text/span.hpp"

namespace opengdd {

/// The versions of one JSON file.
struct MergeInput {
  /// Blank when both sides added the file. Without one, each difference between the sides is a conflict.
  std::optional<std::string_view> base;
  std::string_view ours;
  std::string_view theirs;
  /// For a record, its `_collection.json`, which says which lists are links. Without one, any list of ids is.
  std::optional<std::string_view> schema;
};

/// Edits to our text. Whichever of the conflicts are made along with `clean`, the result is valid JSON.
struct JsonMerge {
  struct Conflict {
    /// The keys that lead to it, as in `drops.ore.weight`.
    std::string address;
    /// Takes their side.
    TextEdit edit;
  };

  std::vector<TextEdit> clean;
  std::vector<Conflict> conflicts;
};

/// Merges objects by key, and lists by what names their items. Layout and the order of keys are no change.
/// Fails when a version does not parse, or repeats a key.
Result<JsonMerge> merge_json(const MergeInput& input);

}  // namespace opengdd
