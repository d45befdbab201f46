#pragma once

#include "core/format/shape.hpp"
#include "core/index/file.hpp"

namespace opengdd {

/// The shape table of a JSON file that has a fixed one, or null.
const Shape* shape_of_file(const File& file);

}  // namespace opengdd
