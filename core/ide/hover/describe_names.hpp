#pragma once

#include "core/ide/hover/rich_text.hpp"
#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// The hover of any declared name.
void describe_name(const Design& design, const Name& name, RichText& text);

}  // namespace opengdd
