#pragma once

#include <vector>

#include "core/syntax/json_edit.hpp"

namespace opengdd {

/// Whether two values mean the same, whatever their spelling and the order of their members.
bool is_same_json(const JsonValue& a, const JsonValue& b);

/// Its children, or the value itself, as text for a JsonEditor.
std::vector<NewJsonChild> as_new_children(const JsonValue& parent);
NewJsonChild as_new_child(const JsonValue& value);

/// The edits, in order, that make the object `old` mean what the object `wanted` does. What is the same in both keeps
/// its bytes and its place. A new member follows the one that it follows in `wanted`, whose spans are not read.
std::vector<TextEdit> rewrite_json(const JsonEditor& editor, const JsonValue& old, const JsonValue& wanted);

}  // namespace opengdd
