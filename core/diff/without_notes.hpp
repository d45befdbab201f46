#pragma once

#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

// A review is for others to read, so a note, at any depth, is no difference and is never quoted.

/// A group's members. Of those whose names start with `_`, only `_columns` and `_checks` are design.
std::vector<Value> members_without_notes(const Value& group);
/// On one line.
std::string json_without_notes(const Value& value);

}  // namespace opengdd
