#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

const Shape& personalization_shape();

/// §5, on personalization.json.
void declare_questions(Check& check);
void check_questions(Check& check);

}  // namespace opengdd
