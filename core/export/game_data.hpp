#pragma once

#include <optional>
#include <vector>

#include "core/model/datum.hpp"
#include "core/model/design.hpp"
#include "core/model/numbers.hpp"
#include "core/text/explanation.hpp"

namespace opengdd {

/// Everything of a design that a game loads.
struct GameData {
  struct Content {
    /// By collection, and then by record. Open fields hold their resolved numbers, and boolean fields booleans.
    Datum collections;
    /// By palette: `colors`, all of them in order, and `named`, those that have a name.
    Datum palettes;
  };

  NumbersByName values;
  /// Nothing when only the numbers are wanted.
  std::optional<Content> content;
};

/// `values` is the resolved snapshot. The content must not be used if this adds to `errors`.
GameData::Content content_of(const Design& design, const NumbersByName& values, std::vector<Explanation>& errors);

}  // namespace opengdd
