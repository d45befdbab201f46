#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// For completion and hover. The checks go an entry at a time, so they do not walk it.
const Shape& tuning_shape();

/// §4, for one part of tuning.json.
void declare_tuning_part(Check& check);
void check_tuning_part(Check& check);
/// ADVICE_KEY_UNUSED.
void survey_tuning_part(Check& check);

/// Whether the part is an entry that counts: no later table, and no later entry of its own, has its name.
bool is_entry_in_force(const View& view, const JsonPart& part);

}  // namespace opengdd
