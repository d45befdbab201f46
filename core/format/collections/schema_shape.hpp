#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §1b and §12.1: `_collection.json`.
const Shape& schema_file_shape();

bool is_field_name(std::string_view name);

}  // namespace opengdd
