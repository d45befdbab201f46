#pragma once

#include <string>

#include "core/model/edits/change.hpp"

namespace opengdd {

// Keeping Markdown links, direction.json's images and a contract's citations of sections in step with a change. Each
// adds to its edits.

/// For a file or a folder that moves.
void follow_moved_path(const Design& design, const std::string& from, const std::string& to, Change& change);
/// For each heading whose anchor the edits alter: by rewording it, or an earlier twin that it is numbered after.
void follow_headings(const Design& design, Change& change);

}  // namespace opengdd
