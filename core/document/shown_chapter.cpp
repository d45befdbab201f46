#include "core/document/shown_chapter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The line's quote markers, never so far indented that Markdown takes them for code.
std::string quote_markers_of(std::string_view text, const ChapterLine& line) {
  constexpr std::size_t kMostIndentation = 3;
  std::string markers(std::min(skip_while(line.span.in(text), 0, is_blank), kMostIndentation), ' ');
  for (std::size_t depth = 0; depth < line.quote_depth; ++depth) markers += "> ";
  return markers;
}

}  // namespace

ShownChapter::ShownChapter(const ChapterTree& chapter) : visible_(chapter.visible()) {
  bool has_tag = false;
  std::size_t last_depth = 0;
  for (const ChapterTree::Line& line : chapter.lines()) {
    // Markdown would read a line with fewer markers as more of the deeper quote, which its tag does not cover.
    if (has_tag && line.quote_depth < last_depth && line.role == ChapterLine::Role::Continuation)
      replace(Span::at(line.span.begin), quote_markers_of(visible_.text(), line) + '\n');
    if (line.tag) add_tag(line);
    has_tag = line.quote_depth > 0 && (has_tag || line.tag);
    last_depth = line.quote_depth;
  }
  markdown_ += visible_.text().substr(replacement_ends_.empty() ? 0 : replacement_ends_.back());
}

std::size_t ShownChapter::line_of(std::size_t offset) const {
  const std::size_t visible = visible_.from_source(offset);
  const auto added = std::ranges::upper_bound(replacement_ends_, visible) - replacement_ends_.begin();
  return visible_.buffer().line_of(visible) + static_cast<std::size_t>(added);
}

void ShownChapter::add_tag(const ChapterTree::Line& line) {
  const Tag& tag = *line.tag;
  const std::size_t end = tag.kind == Tag::Kind::Delegated ? tag.word.end : std::max(tag.word.end, tag.id.end);
  tags_.push_back({visible_.buffer().line_of(line.span.begin) + replacement_ends_.size(), line.node});
  replace({line.span.begin, line.node->is_initial_ruleset ? tag.rest.end : skip_while(visible_.text(), end, is_blank)},
          fmt::format("{0}***\n{0}", quote_markers_of(visible_.text(), line)));
}

void ShownChapter::replace(Span span, std::string_view replacement) {
  const std::size_t copied = replacement_ends_.empty() ? 0 : replacement_ends_.back();
  markdown_.append(Span(copied, span.begin).in(visible_.text())).append(replacement);
  replacement_ends_.push_back(span.end);
}

}  // namespace opengdd
