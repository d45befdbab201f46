#include "core/syntax/visible_text.hpp"

#include <algorithm>
#include <iterator>
#include <string>

#include "core/syntax/comments.hpp"

namespace opengdd {

VisibleText::VisibleText(std::string_view source) {
  std::string text;
  for (const Span comment : comments_in_chapter(source)) {
    text += Span(cuts_.back().source.end, comment.begin).in(source);
    cuts_.push_back({comment, text.size()});
  }
  text += source.substr(cuts_.back().source.end);
  buffer_ = TextBuffer(std::move(text));
}

const VisibleText::Cut& VisibleText::last_cut_from(std::size_t source_offset) const {
  return *std::prev(
      std::ranges::partition_point(cuts_, [&](const Cut& cut) { return cut.source.begin <= source_offset; }));
}

bool VisibleText::hides(std::size_t source_offset) const {
  return source_offset < last_cut_from(source_offset).source.end;
}

std::size_t VisibleText::from_source(std::size_t source_offset) const {
  const Cut& cut = last_cut_from(source_offset);
  return cut.offset + (source_offset < cut.source.end ? 0 : source_offset - cut.source.end);
}

Span VisibleText::to_source(Span visible) const {
  const auto source_of = [&](std::size_t offset) {
    const Cut& cut = *std::prev(std::ranges::upper_bound(cuts_, offset, {}, &Cut::offset));
    return cut.source.end + offset - cut.offset;
  };
  const std::size_t begin = source_of(visible.begin);
  return {begin, visible.empty() ? begin : source_of(visible.end - 1) + 1};
}

}  // namespace opengdd
