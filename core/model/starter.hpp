#pragma once

#include <string>
#include <string_view>

namespace opengdd {

/// The text with which one of the five required files starts life, for a game named after `folder_name`.
/// Together the five make a valid package.
std::string starter_text(std::string_view path, std::string_view folder_name);

}  // namespace opengdd
