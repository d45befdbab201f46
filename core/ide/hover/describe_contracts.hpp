#pragma once

#include "core/ide/hover/hover.hpp"
#include "core/index/view.hpp"

namespace opengdd {

// These two go on from a name's title.
void describe_adoption(const View& view, const Symbol& symbol, RichText& text);
void describe_contract_value(const View& view, const Symbol& symbol, RichText& text);

/// In an adoption: on an entry of `answers`, or on the name of a question.
std::optional<Hover> hover_on_contract_question(const File& file, std::size_t offset, RichText text);

}  // namespace opengdd
