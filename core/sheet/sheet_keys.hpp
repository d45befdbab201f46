#pragma once

#include <optional>
#include <string>

#include "core/model/edits/row_edits.hpp"

namespace opengdd {

struct KeyFault {
  /// One of the columns of `tuning`.
  std::string_view column;
  std::string cause;
};

/// Holds a sheet's row of `tuning` to more than a typed cell: it must say both ends of a range, with its value between
/// them. Adds the end that has not changed to `row`, so that `edit_table` fills in neither.
std::optional<KeyFault> settle_key(const View& view, RowEdit& row);

}  // namespace opengdd
