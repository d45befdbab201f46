#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace opengdd {

/// RFC 4648, with padding.
std::string to_base64(std::string_view bytes);
/// Line breaks are passed over. Nothing when it has any other character.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace opengdd
