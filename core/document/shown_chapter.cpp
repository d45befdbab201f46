#include "core/document/shown_chapter.hpp"

#include <fmt/format.h>

#include "core/syntax/inlines.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kCommentOpener = "<!--";

std::vector<Span> comments_in(std::string_view text, const std::vector<ChapterLine>& lines) {
  std::vector<Span> comments;
  if (!contains(text, kCommentOpener)) return comments;
  for (const Inline& part : inlines_of(text, lines, code_spans(text, lines))) {
    if (part.kind == Inline::Kind::Other && part.span.in(text).starts_with(kCommentOpener))
      comments.push_back(part.span);
  }
  return comments;
}

/// The line's own, but never so far indented that Markdown takes them for code.
std::string quote_markers_of(std::string_view text, const ChapterLine& line) {
  constexpr std::size_t kMostIndentation = 3;
  std::string markers(std::min(skip_while(line.span.in(text), 0, is_blank), kMostIndentation), ' ');
  for (std::size_t depth = 0; depth < line.quote_depth; ++depth) markers += "> ";
  return markers;
}

}  // namespace

ShownChapter::ShownChapter(const File& chapter) : chapter_(chapter) {
  const std::string_view text = chapter.text();
  markdown_.reserve(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    const Span block(offset, block_end(text, offset));
    if (contains(block.in(text), ">") || contains(block.in(text), kCommentOpener)) rewrite_block(block);
    offset = block.end;
  }
  replace(Span::at(text.size()), "");
}

std::size_t ShownChapter::line_of(std::size_t offset) const {
  const Resumption& last = *std::prev(std::ranges::upper_bound(resumptions_, offset, {}, &Resumption::offset));
  return last.line + chapter_.buffer.line_of(offset) - chapter_.buffer.line_of(last.offset);
}

void ShownChapter::rewrite_block(Span block) {
  const std::string_view text = block.in(chapter_.text());
  const std::vector<ChapterLine> lines = lines_of(text);
  const std::vector<Span> comments = comments_in(text, lines);
  auto comment = comments.begin();
  bool has_tag = false;
  std::size_t last_depth = 0;
  for (const ChapterLine& line : lines) {
    const bool is_in_comment = block.begin + line.span.begin < resumptions_.back().offset;
    // Markdown would read a line with fewer markers as more of the deeper quote, which its tag does not cover.
    if (has_tag && !is_in_comment && line.quote_depth < last_depth && line.role == ChapterLine::Role::Continuation) {
      replace(Span::at(block.begin + line.span.begin), quote_markers_of(text, line) + '\n');
    }
    last_depth = line.quote_depth;
    if (const auto tag = tag_of(text, line); tag && !is_in_comment) {
      rewrite_tag(line, *tag, block);
      has_tag = true;
    }
    for (; comment != comments.end() && comment->begin < line.span.end; ++comment)
      replace(comment->shifted(block.begin), "");
  }
}

void ShownChapter::rewrite_tag(const ChapterLine& line, const Tag& tag, Span block) {
  const std::string_view text = block.in(chapter_.text());
  const bool has_id = tag.kind != Tag::Kind::Delegated;
  const bool is_initial = tag.kind == Tag::Kind::Ruleset && tag.rest.in(text) == "(initial)";
  const std::size_t end = std::max<std::size_t>(tag.word.end, has_id ? tag.id.end : 0);
  const Span written(line.span.begin, is_initial ? tag.rest.end : skip_while(text, end, is_blank));
  tags_.push_back({line_of(block.begin + line.span.begin), tag.kind, has_id ? tag.id.in(text) : ""});
  replace(written.shifted(block.begin), fmt::format("{0}***\n{0}", quote_markers_of(text, line)));
}

void ShownChapter::replace(Span span, std::string_view replacement) {
  const std::size_t copied = resumptions_.back().offset;
  const std::size_t begin = std::max<std::size_t>(span.begin, copied);
  markdown_.append(Span(copied, begin).in(chapter_.text())).append(replacement);
  const auto new_lines = static_cast<std::size_t>(std::ranges::count(replacement, '\n'));
  resumptions_.push_back({std::max<std::size_t>(span.end, begin), line_of(begin) + new_lines});
}

}  // namespace opengdd
