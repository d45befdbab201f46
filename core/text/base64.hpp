#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace opengdd {

/// Spells the bits of `bytes` in an alphabet whose size is a power of two. Zeros fill the last digit.
std::string to_digits(std::string_view bytes, std::string_view alphabet);
/// A character that is not in the alphabet counts as its last.
std::string from_digits(std::string_view digits, std::string_view alphabet);

/// RFC 4648, with padding.
std::string to_base64(std::string_view bytes);
/// Line breaks are passed over. Nothing when it has any other character.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace opengdd
