#pragma once

#include "core/index/check.hpp"
#include "core/syntax/inlines.hpp"

namespace opengdd {

/// Somewhere that a link's `#anchor` can lead, under its `anchor_letters`. The fact is an anchor that leads there.
inline constexpr Kind<std::string> kLinkTarget{};

/// An anchor's letters, without accents, and numerals. Markdown viewers differ over all the rest, so links are matched
/// on these.
std::string anchor_letters(std::string_view anchor);

/// Declares the heading that a prose line is or underlines, also inside a quote or a list.
void declare_heading_targets(Check& check, const std::vector<ChapterLine>& lines, std::size_t index);
/// Declares an id, or what an HTML tag offers to links: its `id`, its `name`, or the heading that it opens.
void declare_inline_targets(Check& check, const Inline& part);

}  // namespace opengdd
