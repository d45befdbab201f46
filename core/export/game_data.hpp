#pragma once

#include <optional>
#include <vector>

#include "core/compute/build.hpp"
#include "core/model/datum.hpp"
#include "core/model/design.hpp"
#include "core/model/numbers.hpp"
#include "core/text/explanation.hpp"

namespace opengdd {

/// Everything of a design that a game loads.
struct GameData {
  struct Content {
    /// By collection, and then by record. Open fields hold their resolved numbers, and boolean fields booleans. The
    /// columns follow the fields.
    Datum collections;
    /// By palette: `colors`, all of them in order, and `named`, those that have a name.
    Datum palettes;
  };

  NumbersByName values;
  /// Nothing when only the numbers are wanted.
  std::optional<Content> content;
};

/// `build` is that of a sound snapshot. The content must not be used if this adds to `errors`.
GameData::Content content_of(const Design& design, const Build& build, std::vector<Explanation>& errors,
                             std::vector<std::string>& notes);

}  // namespace opengdd
