#pragma once

#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/columns.hpp"
#include "core/model/design.hpp"

namespace opengdd {

// A collection's `_columns` and `_checks`.

/// Refines a schema's differences, which compared its lines as text. It drops a line that is only spelled differently,
/// and turns a removed and an added check with one normal form into a rename.
void refine_line_differences(const Design& before, const Design& after, std::string_view collection,
                             std::vector<Difference>& differences);

/// Each check that now fails for a record for which it did not. Its citations are those records, with the arithmetic.
std::vector<Difference> newly_false_checks(const Design& before, const Design& after);

}  // namespace opengdd
