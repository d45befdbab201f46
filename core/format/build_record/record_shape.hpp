#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §7 "Core fields".
const Shape& build_record_shape();

/// Whether a path has no scheme, no leading slash and no backslash.
bool is_relative_with_slashes(const JsonValue& path);

}  // namespace opengdd
