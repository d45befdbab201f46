#pragma once

#include "core/ide/completion/completion.hpp"

namespace opengdd {

/// What a Site allows, with the quotation marks and the colon that it still lacks.
Completions complete_json(const Design& design, const File& file, std::size_t offset, ClosingQuote closing_quote);

}  // namespace opengdd
