#pragma once

#include <span>

#include "core/model/sites/site.hpp"

namespace opengdd {

// What a contract's definition offers to the designer's part of its adoption. Any other file gets nothing.

/// From a file's root down to a value.
using JsonPath = std::span<const JsonValue* const>;

/// For the object at the end of `path`: the questions that are asked, the active values, row sets or row fields.
void add_adoption_keys(Site& site, const File& file, JsonPath path);
/// For the value at the end of `path`: the options of a question or of a row field, or what it may cite.
void add_adoption_values(Site& site, const File& file, JsonPath path);

}  // namespace opengdd
