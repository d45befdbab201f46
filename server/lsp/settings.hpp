#pragma once

#include <set>
#include <string>

#include "protocol/structures.hpp"

namespace opengdd {

struct Settings {
  bool review_hints = false;
  bool safety_notices = true;
  bool inlay_hints = true;
  std::set<std::string, std::less<>> disabled_advice;

  bool operator==(const Settings&) const = default;
};

/// `base` with the settings that `json` gives, at its top or under `opengdd`. A malformed one is logged and ignored.
Settings with_settings(Settings base, const lsp::Json& json);

}  // namespace opengdd
