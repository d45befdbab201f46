#pragma once

#include "core/model/numbers.hpp"

namespace opengdd {

/// Whether a number must stay whole, as lives and hounds must. The format says so only of an `integer` field. A key is
/// taken for a count when its number, its range and all that answers set it to are whole, and tuning.json writes none
/// of them with a decimal point. A key whose range lies inside -1 to 1 is a fraction, and no count.
bool is_count(const View& view, const Quantity& quantity);

/// Also true of an open key that would be a count if it had a range and a guess. It should stay whole where it can.
bool may_be_count(const View& view, const Quantity& quantity);

}  // namespace opengdd
