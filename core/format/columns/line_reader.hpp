#pragma once

#include <cstdint>
#include <vector>

#include "core/format/columns/lines.hpp"

namespace opengdd {

enum class RecordLineRole : std::uint8_t { Column, Check };

/// Reads one entry of `_columns` or `_checks`, records the names in it, and reports its faults. A name is looked for in
/// the innermost sum first, then in the record, among `columns`, and last in tuning.json.
RecordLine read_record_line(Check& check, const JsonValue& entry, RecordLineRole role,
                            const std::vector<std::string_view>& columns);

}  // namespace opengdd
