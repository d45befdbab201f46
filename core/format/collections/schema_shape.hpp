#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §1b and §12.1: `_collection.json`.
const Shape& schema_file_shape();

}  // namespace opengdd
