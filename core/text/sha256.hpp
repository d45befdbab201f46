#pragma once

#include <string>
#include <string_view>

namespace opengdd {

/// The SHA-256 digest (FIPS 180-4) of `bytes`, as 32 bytes.
std::string sha256_bytes(std::string_view bytes);
/// The same, as 64 lowercase hexadecimal digits.
std::string sha256(std::string_view bytes);

}  // namespace opengdd
