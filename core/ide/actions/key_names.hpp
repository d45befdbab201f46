#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ide/actions/written_numbers.hpp"
#include "core/index/file.hpp"

namespace opengdd {

/// The first part of a key for a number in this block: the first telling word of the nearest heading above, or else of
/// the chapter's name. It looks no further back than `known_end`, and then gives nothing.
std::optional<std::string> family_for(const File& chapter, Span block, std::size_t known_end);

/// For each number of a block, the words that its sentence or its table gives it, without its unit. Under "Dash",
/// "A landing stuns for 0.35 seconds" gives `landing_stuns`. It may give none.
std::vector<std::string> stems_for(const File& chapter, Span block, const std::vector<WrittenNumber>& numbers,
                                   std::string_view family);

}  // namespace opengdd
