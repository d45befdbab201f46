#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// §9, on direction.json: its names, its faults, and what nothing else in the package mentions.
void declare_direction(Check& check);
void check_direction(Check& check);
void survey_direction(Check& check);

}  // namespace opengdd
