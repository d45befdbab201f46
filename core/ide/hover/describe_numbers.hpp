#pragma once

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

// The hovers of a tuning key, of a record's field, and of a rule. Each is declared.

void describe_key(const Design& design, const names::Key& key, RichText& text);
void describe_field_value(const Design& design, const names::FieldValue& field, RichText& text);
void describe_rule(const Design& design, std::string_view name, RichText& text);

}  // namespace opengdd
