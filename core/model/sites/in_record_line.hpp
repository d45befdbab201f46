#pragma once

#include <vector>

#include "core/model/sites/site.hpp"

namespace opengdd {

/// What a line of `_columns` or `_checks` can name after `lead`, its text up to the cursor.
std::vector<Word> record_line_words(const View& view, std::string_view collection, std::string_view lead);

}  // namespace opengdd
