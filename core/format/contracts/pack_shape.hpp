#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §10.7.
const Shape& pack_shape();
/// §10.8: `sha256:` and 64 hexadecimal digits.
Shape pack_digest_shape();
bool is_sha256(std::string_view digits);

/// §10.7: one selector and a map.
bool is_binding(const JsonValue& binding);
/// The `seeds` that a template takes as an input.
Shape test_seeds_shape();

}  // namespace opengdd
