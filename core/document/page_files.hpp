#pragma once

#include <string_view>

namespace opengdd {

// What the build has bundled from core/document/web.

std::string_view page_script();
std::string_view page_style();

}  // namespace opengdd
