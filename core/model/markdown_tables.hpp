#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/text/text_buffer.hpp"

namespace opengdd {

/// The first line of the table that has a row at `offset`.
std::string_view titles_above(const TextBuffer& chapter, std::size_t offset);

/// A row as it reads without its table: "Move: Dash; Time: 2". A cell with no title stands alone.
std::string row_in_words(std::string_view titles, std::string_view row);

}  // namespace opengdd
