#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

const Shape& manifest_shape();
/// §3: `MAJOR.MINOR.PATCH`.
Shape version_shape();
Shape commerce_shape();

/// §3.
void check_manifest(Check& check);

}  // namespace opengdd
