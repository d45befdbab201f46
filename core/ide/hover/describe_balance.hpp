#pragma once

#include "core/index/view.hpp"
#include "core/model/design.hpp"
#include "core/syntax/rich_text.hpp"
#include "core/syntax/rule.hpp"

namespace opengdd {

/// The "Safe:" line and the gauge, for a tuning key or a record field's address that has a range or a rule.
void describe_safety(const Design& design, std::string_view name, RichText& text);

/// Whether the rule always holds, can be broken, or is undecided.
void describe_outlook(const Design& design, const Rule& rule, RichText& text);

/// What a quantity follows from, and what follows from it.
void describe_following(const Design& design, std::string_view name, RichText& text);

}  // namespace opengdd
