#pragma once

#include "core/ide/hover/rich_text.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// The hover of any declared name.
void describe_name(const View& view, const Symbol& symbol, RichText& text);

/// The value of a declared name in a few characters, as in "12", "≈3" for a guess, or "#14101A".
/// Empty for a name that has none.
std::string brief_value(const View& view, const AnyKind& kind, std::string_view name);

}  // namespace opengdd
