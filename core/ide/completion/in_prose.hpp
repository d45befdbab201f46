#pragma once

#include "core/ide/completion/completion.hpp"
#include "core/model/design.hpp"

namespace opengdd {

/// Addresses in backticks, tags and their ids, mode tags in headings, and the two snippets. Nothing anywhere else.
Completions complete_prose(const Design& design, const File& file, std::size_t offset);

}  // namespace opengdd
