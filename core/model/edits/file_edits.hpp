#pragma once

#include <optional>
#include <string>

#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"

namespace opengdd {

/// One of the five files that every package needs.
Change create_required_file(const Editor& editor, const std::string& path);
/// Removes the ignored member whose name a finding marks at `name`.
std::optional<Change> remove_repeated_member(const Place& name);

/// Moves a loose Markdown file to a chapter's name, and mends the links to it. Nothing when no number is free.
std::optional<Change> make_chapter(const Design& design, const std::string& path);

}  // namespace opengdd
