#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// Somewhere that a link's `#anchor` can lead, under its `anchor_letters`. The fact is an anchor that leads there.
inline constexpr Kind<std::string> kLinkTarget{};

/// An anchor's letters and numerals. Markdown viewers differ over all the rest, so links are matched on these.
std::string anchor_letters(std::string_view anchor);

/// Declares what a prose line offers to links: a heading of any style, or an HTML `id` or `name`.
void declare_link_targets(Check& check, const std::vector<ChapterLine>& lines, std::size_t index, bool may_hold_html);

}  // namespace opengdd
