#pragma once

#include "core/format/collections/schema.hpp"

namespace opengdd {

// §1b: a link field with `"loops": false`.

/// For one link of a record.
void declare_ordered_link(Check& check, const FieldSpec& spec, const JsonValue& link);
/// Reports one cycle, if the field's links form any.
void check_loop(Check& check, const FieldSpec& spec);

}  // namespace opengdd
