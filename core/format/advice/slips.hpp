#pragma once

#include <string>

#include "core/index/view.hpp"

namespace opengdd {

/// Whether `typed` is far more likely a mistyping of `name` than a name of its own. `glod` is one of `gold`;
/// `cold`, `golds` and `gold2` are not, nor is `timer` one of `time`.
bool is_slip(std::string_view typed, std::string_view name);

/// Whether a dotted word would pass as a citation of something that the package already has.
bool names_something(const View& view, std::string_view dotted);

/// The closest address of the same kind that exists, or nothing.
std::string nearest_address(const View& view, std::string_view dotted);

}  // namespace opengdd
