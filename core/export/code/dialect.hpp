#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/syntax/json_writer.hpp"

namespace opengdd {

/// In double quotes. `escape` spells each character that is invisible, or that some reader takes for the end of a
/// line or of a script. All of those are in the basic plane.
std::string quote_with(std::string_view text, std::string (*escape)(char32_t character));
/// With `\uXXXX`, as JavaScript, C# and GDScript have it.
std::string quote_in_code(std::string_view text);

/// The literals of JavaScript and TypeScript.
JsonStyle script_style(std::size_t levels);

}  // namespace opengdd
