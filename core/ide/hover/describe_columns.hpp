#pragma once

#include "core/model/columns.hpp"
#include "core/model/design.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

/// Goes on from the column's title.
void describe_column(const Design& design, const names::Column& name, RichText& text);
void describe_check(const Design& design, const CheckAt& check, RichText& text);

}  // namespace opengdd
