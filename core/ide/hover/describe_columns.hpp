#pragma once

#include "core/model/columns.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

/// Goes on from the column's title.
void describe_column(const View& view, const names::Column& name, RichText& text);
void describe_check(const View& view, const CheckAt& check, RichText& text);

}  // namespace opengdd
