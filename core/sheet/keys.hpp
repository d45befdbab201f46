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

/// Checks that a sheet's row of `tuning` has both ends of its range or neither, with its value between them. Adds the
/// unchanged end to `row`, so that `edit_table` does not guess it as it does for a typed cell.
std::optional<KeyFault> settle_key(const View& view, RowEdit& row);

}  // namespace opengdd
