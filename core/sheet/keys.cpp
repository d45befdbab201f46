#include "core/sheet/keys.hpp"

#include "core/model/numbers.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/table/table_edits.hpp"
#include "core/text/range.hpp"

namespace opengdd {

std::optional<KeyFault> settle_key(const View& view, RowEdit& row) {
  const bool has_min = cell_in(row, kMinColumn) != nullptr;
  const bool has_max = cell_in(row, kMaxColumn) != nullptr;
  if (has_min != has_max) {
    std::vector<Value> old = range_entry_of(view, row.id).items();
    old.resize(2);
    row.fields.emplace_back(has_min ? kMaxColumn : kMinColumn, old[has_min ? 1 : 0]);
  }
  const auto result = key_edit_for(view, row);
  if (!result) {
    if (find_key(view, row.id) == nullptr && !is_legal_key(row.id)) return KeyFault{kKeyColumn, result.error().reason};
    return KeyFault{has_min || has_max ? kMinColumn : kValueColumn, result.error().reason};
  }
  const Value number = result->number.value();
  const std::vector<Value> ends = result->range.value().items();
  if (ends.size() != 2) return std::nullopt;
  const Range range{ends[0].number(), ends[1].number()};
  if (range.low > range.high)
    return KeyFault{kMinColumn,
                    fmt::format("The range of `{}` runs backwards, from {}.", row.id, describe_range(range))};
  if (!number.is_number() || range.contains(number.number())) return std::nullopt;
  return KeyFault{kValueColumn, outside_range_message(number.number(), row.id, range)};
}

}  // namespace opengdd
