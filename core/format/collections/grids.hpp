#pragma once

#include "core/format/collections/schema.hpp"

namespace opengdd {

/// §7a "Dimensions": a record's grids are not empty, and all have one size.
void check_grids(Findings findings, const RecordSchema& schema, const JsonValue& record);

}  // namespace opengdd
