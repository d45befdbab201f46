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

/// `foes._checks.sturdy`, or the name of a fence's line.
std::string address_of_line(const FormulaLine& line);

}  // namespace opengdd
