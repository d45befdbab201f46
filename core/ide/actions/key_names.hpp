#pragma once

#include <string>
#include <vector>

#include "core/ide/actions/written_numbers.hpp"
#include "core/model/chapter_tree.hpp"

namespace opengdd {

/// The first part of a key for the number at `offset`: the first telling word of the nearest heading around it, or else
/// of the chapter's name.
std::string family_for(const ChapterTree& chapter, std::size_t offset);

/// For each number of a block, the words that its sentence or its table gives it, without its unit. Under "Dash",
/// "A landing stuns for 0.35 seconds" gives `landing_stuns`. It may give none.
std::vector<std::string> stems_for(const File& chapter, Span block, const std::vector<WrittenNumber>& numbers,
                                   std::string_view family);

}  // namespace opengdd
