#pragma once

#include <string>

#include "core/index/package.hpp"

namespace opengdd::testing {

/// What tells an updated index from one built afresh from its files, or empty when nothing does. It compares the
/// pieces, all that each check read and produced, and the symbols. A range that leaves its file is reported too.
std::string difference_from_fresh(const Package& package);

/// Whether `span` lies inside `text` and splits no character.
bool is_sound_span(Span span, std::string_view text);

}  // namespace opengdd::testing
