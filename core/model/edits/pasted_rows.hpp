#pragma once

#include <optional>

#include "core/model/edits/change.hpp"

namespace opengdd {

/// When spreadsheet rows (a name, a tab, a number) pasted into `values` or `open` are all that keeps tuning.json from
/// parsing: makes each row an entry, or the new number of the key that has its name.
std::optional<Change> absorb_pasted_rows(const File& tuning_file);

}  // namespace opengdd
