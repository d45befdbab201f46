#include "core/syntax/chapter.hpp"

#include <map>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using LineKind = ChapterLine::Kind;
using LineRole = ChapterLine::Role;

/// Bounds the cost of an edit in text that has no blank lines.
constexpr std::size_t kMostParagraphLines = 64;
constexpr std::size_t kTabColumns = 4;
/// What "- " takes.
constexpr std::size_t kLeastItemColumns = 2;

/// The run of backticks or tildes with which `content` opens a fence, or nothing.
std::string_view fence_opened_by(std::string_view content) {
  if (!content.starts_with("```") && !content.starts_with("~~~")) return {};
  const std::size_t length = run_length(content, 0);
  return content[0] == '`' && contains(content.substr(length), "`") ? std::string_view() : content.substr(0, length);
}

/// The number of `#` marks with which `content` starts a heading, or 0.
std::size_t heading_level_of(std::string_view content) {
  const std::size_t level = content.starts_with('#') ? run_length(content, 0) : 0;
  return level <= 6 && (level == content.size() || is_blank(content[level])) ? level : 0;
}

/// A line's text inside all its list items and quotes, which may alternate as in `- > 1. text`.
struct InnerText {
  std::string_view text;
  /// Those that follow a list marker, and the width of the list markers after the last of them.
  std::size_t quotes = 0;
  std::size_t markers = 0;
};

InnerText inner_text_of(std::string_view body) {
  InnerText inner{body};
  while (inner.text.starts_with('>')) {
    ++inner.quotes;
    inner.text.remove_prefix(skip_while(inner.text, 1, is_blank));
    inner.markers = 0;
    while (const std::size_t marker = list_marker_length(inner.text)) {
      inner.markers += marker;
      inner.text.remove_prefix(marker);
    }
  }
  return inner;
}

/// Reads lines in order, and follows the blocks, list items, fences and comments among them.
class LineScanner {
 public:
  LineScanner(std::string_view text, std::size_t offset) : text_(text), offset_(offset), block_{.begin = offset} {}

  bool at_end() const { return offset_ == text_.size(); }
  /// Of the block that the last line belongs to.
  std::size_t block_begin() const { return block_.begin; }

  ChapterLine next() {
    ChapterLine line;
    line.span = {offset_, line_end(text_, offset_)};
    const std::size_t mark_size = text_.substr(offset_).starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    std::size_t content = skip_while(text_, offset_ + mark_size, is_blank);
    for (; peek(text_, content) == '>'; ++line.quote_depth) content = skip_while(text_, content + 1, is_blank);
    line.content = {content, line.span.end};
    offset_ = skip_line_break(text_, line.span.end);

    const bool is_blank_line = line.content.empty() && line.quote_depth == 0;
    if (!follow_fence(line) && !is_blank_line) read_outside_fence(line);
    if (block_.is_in_comment) block_.is_in_comment = !contains(line.content.in(text_), "-->");
    block_.follows_empty_line = line.content.empty();
    block_.previous = line;
    ++block_.lines;
    return line;
  }

 private:
  /// A quote depth, and the column at which the text of a list item starts there; 0 outside a list.
  struct Container {
    std::size_t quote_depth = 0;
    std::size_t column = 0;
  };

  /// All that is remembered between lines. It starts afresh with each block.
  struct Block {
    std::size_t begin = 0;
    std::size_t lines = 0;
    ChapterLine previous{};
    bool follows_empty_line = false;
    bool ends_in_heading = false;
    bool is_in_comment = false;
    Container item{};
    std::string_view fence;
    Container around_fence{};
    bool fence_opens_item = false;
  };

  /// False for a line that is not in a fence.
  bool follow_fence(ChapterLine& line) {
    if (block_.fence.empty()) return false;
    const std::string_view content = line.content.in(text_);
    const bool closes = line.quote_depth == block_.around_fence.quote_depth && content.starts_with(block_.fence) &&
                        trim(content.substr(run_length(content, 0))).empty();
    const bool is_inside = closes || !leaves_container_of_fence(line);
    if (is_inside) line.kind = closes ? LineKind::FenceCloser : LineKind::Fenced;
    if (closes || !is_inside) block_.fence = {};
    return is_inside;
  }

  bool leaves_container_of_fence(const ChapterLine& line) const {
    const auto [quote_depth, column] = block_.around_fence;
    if (line.quote_depth < quote_depth) return true;
    if (line.content.empty() || indentation_of(line.span.in(text_), quote_depth) >= column) return false;
    // Code that was pasted under an item without being indented stays in its fence, as for the published validator.
    return block_.fence_opens_item || block_.follows_empty_line || list_marker_length(line.content.in(text_)) > 0;
  }

  void read_outside_fence(ChapterLine& line) {
    const Span body = without_list_markers(text_, line);
    const std::size_t markers = body.begin - line.content.begin;
    const std::size_t indentation = indentation_of(line.span.in(text_), line.quote_depth);
    const InnerText inner = inner_text_of(body.in(text_));
    const std::string_view fence = fence_opened_by(inner.text);
    if (!fence.empty()) line.kind = LineKind::FenceOpener;

    const bool is_in_item =
        block_.item.column > 0 && block_.item.quote_depth == line.quote_depth && indentation >= kLeastItemColumns;
    line.role = role_of(line, body, indentation >= (is_in_item ? block_.item.column : 0) + kTabColumns);
    if (block_.lines > 0 && !belongs_to_block(line, is_in_item && markers == 0)) {
      block_ = {.begin = line.span.begin};
      line.role = role_of(line, body, indentation >= kTabColumns);
    }

    if (markers > 0) {
      block_.item = {line.quote_depth, indentation + markers};
    } else if (!is_in_item && line.role != LineRole::Continuation && !line.content.empty()) {
      block_.item = {};
    }
    block_.ends_in_heading = heading_of(text_, line).has_value();
    if (line.is_in_paragraph() && line.quote_depth == 0 && body.in(text_).starts_with("<!--"))
      block_.is_in_comment = true;
    block_.fence = fence;
    block_.around_fence = {line.quote_depth + inner.quotes,
                           inner.quotes > 0 ? inner.markers : std::min(block_.item.column, indentation + markers)};
    block_.fence_opens_item = markers > 0;
  }

  LineRole role_of(const ChapterLine& line, Span body, bool is_indented) const {
    const std::string_view content = line.content.in(text_);
    if (!line.is_prose() || content.empty()) return LineRole::None;
    const bool opens_item = body != line.content;
    const bool may_continue =
        !opens_item && block_.previous.is_in_paragraph() && line.quote_depth <= block_.previous.quote_depth;
    if (is_indented && !opens_item) return may_continue ? LineRole::Continuation : LineRole::IndentedCode;
    if (content.find_first_not_of("-=*_ \t") == kNotFound) return LineRole::Rule;
    if (heading_level_of(body.in(text_)) > 0) return LineRole::Heading;
    if (content.starts_with('|')) return LineRole::TableRow;
    return may_continue && !content.starts_with("<!--") ? LineRole::Continuation : LineRole::Paragraph;
  }

  bool belongs_to_block(const ChapterLine& line, bool continues_item) const {
    const auto heading = heading_of(text_, line);
    // A test counts even inside a comment, and is always a block of its own.
    if (block_.is_in_comment) return !heading || !heading->title.in(text_).starts_with("AT-");
    if (line.quote_depth > 0) return block_.previous.quote_depth > 0;
    if (line.kind == LineKind::FenceOpener && block_.ends_in_heading) return true;
    if (heading || line.role == LineRole::TableRow || is_block_full(line)) return false;
    return continues_item || line.role == LineRole::Continuation ||
           (line.role == LineRole::Rule && block_.previous.is_in_paragraph());
  }

  /// It takes more lines while inline code seems to be open.
  bool is_block_full(const ChapterLine& line) const {
    if (block_.lines < kMostParagraphLines) return false;
    return block_.lines >= 2 * kMostParagraphLines ||
           std::ranges::count(Span(block_.begin, line.span.begin).in(text_), '`') % 2 == 0;
  }

  std::string_view text_;
  std::size_t offset_;
  Block block_;
};

/// Without its white space, and without the quote markers of a line that it only touches.
Span content_of_code(std::string_view text, Span inside, std::size_t quote_depth) {
  std::string_view content = inside.in(text);
  if (quote_depth > 0) {
    const auto is_margin = [](char c) { return is_blank(c) || c == '>'; };
    const std::size_t last_line = skip_back_while(content, content.size(), is_margin);
    if (is_line_break(peek(content, last_line - 1))) content = content.substr(0, last_line);
    const std::size_t first_break = skip_while(content, 0, is_blank);
    if (is_line_break(peek(content, first_break))) {
      content.remove_prefix(skip_while(content, skip_line_break(content, first_break), is_margin));
    }
  }
  return Span::within(text, trim(content));
}

void add_code_spans(std::vector<CodeSpan>& spans, std::string_view text, Span paragraph, std::size_t quote_depth) {
  text = text.substr(0, paragraph.end);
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

  std::size_t offset = paragraph.begin;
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
    spans.push_back({{opener, closer + length}, content_of_code(text, {offset, closer}, quote_depth)});
    offset = closer + length;
  }
}

}  // namespace

std::size_t block_end(std::string_view text, std::size_t begin) {
  for (LineScanner scanner(text, begin); !scanner.at_end();) {
    scanner.next();
    if (scanner.block_begin() != begin) return scanner.block_begin();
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

Span paragraph_at(const std::vector<ChapterLine>& lines, std::size_t first) {
  std::size_t last = first;
  while (last + 1 < lines.size() && lines[last + 1].role == LineRole::Continuation) ++last;
  return {lines[first].content.begin, lines[last].content.end};
}

std::vector<CodeSpan> code_spans(std::string_view text, const std::vector<ChapterLine>& lines) {
  std::vector<CodeSpan> spans;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].role == LineRole::None || lines[index].role == LineRole::Continuation) continue;
    add_code_spans(spans, text, paragraph_at(lines, index), lines[index].quote_depth);
  }
  return spans;
}

std::optional<Heading> heading_of(std::string_view text, const ChapterLine& line) {
  const std::string_view content = line.content.in(text);
  const std::size_t level = heading_level_of(content);
  if (level == 0 || !line.is_prose() || line.quote_depth > 0) return std::nullopt;
  const std::string_view indentation = Span(line.span.begin, line.content.begin).in(text);
  if (indentation.size() > 3 || contains(indentation, "\t")) return std::nullopt;
  return Heading{level, Span::within(text, trim(content.substr(level)))};
}

std::string_view without_quote_markers(std::string_view line, std::size_t depth) {
  for (std::size_t left = depth; left > 0; --left) line = after(line, '>');
  return line.substr(depth > 0 && line.starts_with(' ') ? 1 : 0);
}

std::size_t indentation_of(std::string_view line, std::size_t quote_depth) {
  line = without_quote_markers(line, quote_depth);
  std::size_t columns = 0;
  for (const char blank : line.substr(0, skip_while(line, 0, is_blank)))
    columns += blank == '\t' ? kTabColumns - columns % kTabColumns : 1;
  return columns;
}

std::size_t list_marker_length(std::string_view content) {
  const std::size_t digits = skip_while(content, 0, is_digit);
  const std::string_view marks = digits > 0 ? ".)" : "-*+";
  if (marks.find(peek(content, digits)) == kNotFound || !is_blank(peek(content, digits + 1))) return 0;
  return skip_while(content, digits + 1, is_blank);
}

Span without_list_markers(std::string_view text, const ChapterLine& line) {
  std::string_view body = line.content.in(text);
  while (const std::size_t marker = list_marker_length(body)) body.remove_prefix(marker);
  return Span::within(text, body);
}

std::size_t run_length(std::string_view text, std::size_t offset) {
  return skip_while(text, offset, [mark = peek(text, offset)](char c) { return c == mark; }) - offset;
}

std::optional<char> conflict_marker_of(std::string_view text) {
  constexpr std::size_t kMarkerLength = 7;
  const char mark = peek(text, 0);
  if ((mark != '<' && mark != '|' && mark != '=' && mark != '>') || run_length(text, 0) != kMarkerLength)
    return std::nullopt;
  const bool stands_alone = text.size() == kMarkerLength || is_white_space(scalar_at(text, kMarkerLength).value);
  return stands_alone ? std::optional(mark) : std::nullopt;
}

}  // namespace opengdd
