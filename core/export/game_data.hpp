#pragma once

#include <optional>
#include <vector>

#include "core/export/literal.hpp"

namespace opengdd {

/// Everything of a design that a game loads.
struct GameData {
  struct Content {
    /// By collection, and then by record. Open fields hold their resolved numbers.
    Literal collections;
    /// By palette: `colors`, all of them in order, and `named`, those that have a name.
    Literal palettes;
  };

  NumbersByName values;
  /// Nothing when only the numbers are wanted.
  std::optional<Content> content;
};

/// `values` is the resolved snapshot. The content must not be used if this adds to `errors`.
GameData::Content content_of(const Design& design, const NumbersByName& values, std::vector<Explanation>& errors);

}  // namespace opengdd
