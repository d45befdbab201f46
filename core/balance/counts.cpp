#include "core/balance/counts.hpp"

#include <algorithm>

#include "core/model/questions.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

bool is_count(const View& view, const Quantity& quantity) {
  return quantity.must_be_whole || (quantity.range && quantity.written && may_be_count(view, quantity));
}

bool may_be_count(const View& view, const Quantity& quantity) {
  if (quantity.is_record_field || !quantity.can_move()) return quantity.must_be_whole;
  const double written = quantity.written.value_or(0);
  const Range range = quantity.range.value_or(Range{written, written});
  const auto has_point = [](const Value& entry) { return entry.exists() && contains(entry.place().text(), "."); };
  return is_whole(written) && is_whole(range.low) && is_whole(range.high) && (range.low < -1 || range.high > 1) &&
         !has_point(entry_of(view, quantity.name)) && !has_point(range_entry_of(view, quantity.name)) &&
         std::ranges::all_of(assignments_of(view, quantity.name),
                             [](const auto& set) { return is_whole(set->number); });
}

}  // namespace opengdd
