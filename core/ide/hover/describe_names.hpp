#pragma once

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

/// The hover of any declared name.
void describe_name(const Design& design, const Name& name, RichText& text);

}  // namespace opengdd
