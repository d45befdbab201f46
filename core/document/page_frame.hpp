#pragma once

#include <string>
#include <string_view>

#include "core/model/design.hpp"

namespace opengdd {

/// The HTML around `data`, with the page's style and script, and the libraries that the design's chapters need.
std::string page_html(const Design& design, std::string_view title, std::string_view data);

}  // namespace opengdd
