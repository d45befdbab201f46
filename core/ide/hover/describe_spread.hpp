#pragma once

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

// Each adds a paragraph when the records of a collection hold at least two numbers in the field.

/// The least, the median and the greatest.
void describe_spread(const Design& design, const names::Field& field, RichText& text);
/// The same, and where this record's number stands among them.
void describe_standing(const Design& design, const names::FieldValue& field, RichText& text);

}  // namespace opengdd
