#pragma once

#include <string>
#include <string_view>

#include "core/model/datum.hpp"

namespace opengdd {

/// With the design's names in backticks, as a chapter would cite them.
std::string with_names_cited(const View& view, std::string_view text);
/// The same for each text of `value`, whose notes are left out.
Datum with_names_cited(const View& view, const Value& value);

}  // namespace opengdd
