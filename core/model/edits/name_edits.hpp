#pragma once

#include <optional>

#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// Declares a rule, color, palette, direction entry, clock or question, with a placeholder selected. Nothing for any
/// other name, or one that is not legal.
std::optional<Change> create_name(Editor& editor, const Name& name);
/// Adds a word to the `acceptedNames` of the project's settings, and creates that file if need be.
std::optional<Change> accept_name(Editor& editor, std::string_view word);

}  // namespace opengdd
