#pragma once

#include <string>

#include "core/index/view.hpp"

namespace opengdd {

/// Whether a dotted word would pass as a citation of something that the package already has.
bool names_something(const View& view, std::string_view dotted);

/// The closest address of the same kind that exists, or nothing.
std::string nearest_address(const View& view, std::string_view dotted);

}  // namespace opengdd
