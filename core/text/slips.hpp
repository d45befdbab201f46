#pragma once

#include <string_view>

namespace opengdd {

/// Whether `typed` is far more likely a mistyping of `name` than a name of its own. `glod` is one of `gold`;
/// `cold`, `golds` and `gold2` are not, nor is `timer` one of `time`.
bool is_slip(std::string_view typed, std::string_view name);

}  // namespace opengdd
