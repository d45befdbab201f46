#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// Review hints (§2d). Outside review mode these do nothing.

/// For one part of tuning.json: lets prose look a key up by its value.
void declare_value_for_review(Check& check);
/// For one block of a chapter: §2a's tie-break rule, and §4 "Values in prose".
void review_block(Check& check);

}  // namespace opengdd
