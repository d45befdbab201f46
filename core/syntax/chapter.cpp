#include "core/syntax/chapter.hpp"

#include <map>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using LineKind = ChapterLine::Kind;

/// Bounds the cost of an edit in text that has no blank lines.
constexpr std::size_t kMostParagraphLines = 64;

std::size_t run_length(std::string_view text, std::size_t offset) {
  return skip_while(text, offset, [mark = peek(text, offset)](char c) { return c == mark; }) - offset;
}

/// Reads lines in order and follows the fences among them.
class LineScanner {
 public:
  LineScanner(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

  std::size_t offset() const { return offset_; }
  bool at_end() const { return offset_ == text_.size(); }

  ChapterLine next() {
    ChapterLine line;
    line.span = {offset_, line_end(text_, offset_)};
    const std::size_t mark_size = text_.substr(offset_).starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    std::size_t content = skip_while(text_, offset_ + mark_size, is_blank);
    for (; peek(text_, content) == '>'; ++line.quote_depth) content = skip_while(text_, content + 1, is_blank);
    line.content = {content, line.span.end};
    line.kind = follow_fence(line.content.in(text_), line.quote_depth);
    offset_ = skip_line_break(text_, line.span.end);
    return line;
  }

 private:
  LineKind follow_fence(std::string_view content, std::size_t quote_depth) {
    if (quote_depth < fence_depth_) fence_ = {};
    if (!fence_.empty()) {
      const bool closes = quote_depth == fence_depth_ && content.starts_with(fence_) &&
                          trim(content.substr(run_length(content, 0))).empty();
      if (closes) fence_ = {};
      return closes ? LineKind::FenceCloser : LineKind::Fenced;
    }
    content.remove_prefix(list_marker_length(content));
    if (!content.starts_with("```") && !content.starts_with("~~~")) return LineKind::Prose;
    const std::size_t length = run_length(content, 0);
    if (content[0] == '`' && contains(content.substr(length), "`")) return LineKind::Prose;
    fence_ = content.substr(0, length);
    fence_depth_ = quote_depth;
    return LineKind::FenceOpener;
  }

  std::string_view text_;
  std::size_t offset_;
  std::string_view fence_;
  std::size_t fence_depth_ = 0;
};

enum class BlockKind { Blank, Paragraph, Item, Heading, Quote, Fence };

BlockKind block_kind(std::string_view text, const ChapterLine& line) {
  const std::string_view content = line.content.in(text);
  if (line.quote_depth > 0) return BlockKind::Quote;
  if (line.kind == LineKind::FenceOpener) return BlockKind::Fence;
  if (content.empty()) return BlockKind::Blank;
  if (heading_of(text, line)) return BlockKind::Heading;
  return content.starts_with('|') || list_marker_length(content) > 0 ? BlockKind::Item : BlockKind::Paragraph;
}

}  // namespace

std::size_t block_end(std::string_view text, std::size_t begin) {
  LineScanner scanner(text, begin);
  BlockKind block = block_kind(text, scanner.next());
  bool after_blank = false;
  for (std::size_t lines = 1; !scanner.at_end(); ++lines) {
    const ChapterLine line = scanner.next();
    if (line.kind == LineKind::Fenced || line.kind == LineKind::FenceCloser) continue;
    const BlockKind kind = block_kind(text, line);
    const bool is_text = block == BlockKind::Paragraph || block == BlockKind::Item;
    if (kind == BlockKind::Blank) {
      after_blank = true;
    } else if (kind == BlockKind::Fence && block == BlockKind::Heading) {
      block = BlockKind::Fence;
    } else if (after_blank || !((kind == BlockKind::Quote && block == BlockKind::Quote) ||
                                (kind == BlockKind::Paragraph && is_text && lines < kMostParagraphLines))) {
      return line.span.begin;
    }
  }
  return text.size();
}

std::vector<ChapterLine> lines_of(std::string_view text) {
  constexpr std::size_t kUsualLines = 8;
  std::vector<ChapterLine> lines;
  lines.reserve(kUsualLines);
  for (LineScanner scanner(text, 0); !scanner.at_end();) lines.push_back(scanner.next());
  return lines;
}

std::vector<CodeSpan> code_spans(std::string_view text, Span line) {
  text = text.substr(0, line.end);
  // Filled by the first search that fails, so that no later search runs to the end in vain.
  std::map<std::size_t, std::size_t> last_run_of_length;
  const auto find_closer = [&](std::size_t from, std::size_t length) {
    if (!last_run_of_length.empty() && last_run_of_length[length] < from) return kNotFound;
    for (std::size_t run = text.find('`', from); run != kNotFound; run = text.find('`', run + run_length(text, run))) {
      if (run_length(text, run) == length) return run;
    }
    for (std::size_t run = text.find('`', from); run != kNotFound; run = text.find('`', run + run_length(text, run))) {
      last_run_of_length[run_length(text, run)] = run;
    }
    return kNotFound;
  };

  std::vector<CodeSpan> spans;
  std::size_t offset = line.begin;
  for (std::size_t opener = text.find('`', offset); opener != kNotFound; opener = text.find('`', offset)) {
    std::size_t backslashes = 0;
    while (opener - backslashes > offset && text[opener - backslashes - 1] == '\\') ++backslashes;
    if (backslashes % 2 == 1) {
      offset = opener + 1;
      continue;
    }
    const std::size_t length = run_length(text, opener);
    offset = opener + length;
    const std::size_t closer = find_closer(offset, length);
    if (closer == kNotFound) continue;
    spans.push_back({{opener, closer + length}, Span::within(text, trim(Span(offset, closer).in(text)))});
    offset = closer + length;
  }
  return spans;
}

std::optional<Heading> heading_of(std::string_view text, const ChapterLine& line) {
  const std::string_view content = line.content.in(text);
  if (!content.starts_with('#') || !line.is_prose() || line.quote_depth > 0) return std::nullopt;
  const std::string_view indentation = Span(line.span.begin, line.content.begin).in(text);
  const std::size_t level = run_length(content, 0);
  if (indentation.size() > 3 || contains(indentation, "\t") || level > 6) return std::nullopt;
  if (level < content.size() && !is_blank(content[level])) return std::nullopt;
  return Heading{level, Span::within(text, trim(content.substr(level)))};
}

std::size_t list_marker_length(std::string_view content) {
  const std::size_t digits = skip_while(content, 0, is_digit);
  const std::string_view marks = digits > 0 ? ".)" : "-*+";
  if (marks.find(peek(content, digits)) == kNotFound || !is_blank(peek(content, digits + 1))) return 0;
  return skip_while(content, digits + 1, is_blank);
}

}  // namespace opengdd
