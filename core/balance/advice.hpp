#pragma once

#include "core/index/check.hpp"

namespace opengdd {

/// For one part of tuning.json: says when a rule can be broken inside its ranges, or by some answers.
void advise_on_balance(Check& check);

}  // namespace opengdd
