#pragma once

#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/columns.hpp"
#include "core/model/design.hpp"

namespace opengdd {

// A collection's `_columns` and `_checks`.

/// See meaning_of_rule.
std::string meaning_of_line(const RecordLine& line);

/// Takes the differences of a schema, which compare its lines as text. A line that is only spelled differently is
/// dropped, and a check that came for one of the same meaning becomes a rename.
void settle_record_lines(const Design& before, const Design& after, std::string_view collection,
                         std::vector<Difference>& differences);

/// Each check that now fails for a record for which it did not. Its citations are those records, with the arithmetic.
std::vector<Difference> newly_false_checks(const Design& before, const Design& after);

}  // namespace opengdd
