#pragma once

#include "core/ide/hover/rich_text.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// The hover of any declared name.
void describe_name(const View& view, const Symbol& symbol, RichText& text);

}  // namespace opengdd
