#pragma once

#include <optional>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

struct ChapterLine {
  enum class Kind : std::uint8_t { Prose, FenceOpener, Fenced, FenceCloser };
  /// How Markdown shows a line of prose, at any depth of quotes and lists. A rule may underline a heading.
  enum class Role : std::uint8_t { None, Paragraph, Continuation, Heading, TableRow, Rule, IndentedCode };

  Kind kind = Kind::Prose;
  /// The number of `>` markers (§2).
  std::uint32_t quote_depth = 0;
  /// The whole line, without its line break.
  Span span;
  /// What follows the indentation and the quote markers.
  Span content;
  Role role = Role::None;

  bool is_prose() const { return kind == Kind::Prose; }
  bool is_in_paragraph() const { return role == Role::Paragraph || role == Role::Continuation; }
};

/// Where the block that starts at `begin` ends, with the blank lines after it. A block is a paragraph, table row, whole
/// blockquote, fence or HTML comment, a list item with its paragraphs and fences, or a heading with the fence directly
/// under it. No fence, tag or inline code reaches from one block into the next, so each can be read alone. Looks no
/// further than the next block's first line.
std::size_t block_end(std::string_view text, std::size_t begin);

/// The lines of a block, or of any text that starts where a block does.
std::vector<ChapterLine> lines_of(std::string_view text);

struct CodeSpan {
  /// With the backticks.
  Span outer;
  /// Without the backticks and the white space inside them.
  Span content;
};

/// From the content of `lines[first]` to the end of the last line that continues its paragraph.
Span paragraph_at(const std::vector<ChapterLine>& lines, std::size_t first);

/// The inline code outside fences, in order. As in CommonMark, a run of backticks closes at the next run of its length
/// in its paragraph, which may be on a later line.
std::vector<CodeSpan> code_spans(std::string_view text, const std::vector<ChapterLine>& lines);
inline std::vector<CodeSpan> code_spans(std::string_view text) { return code_spans(text, lines_of(text)); }

struct Heading {
  std::size_t level = 0;
  Span title;
};

/// A `#` heading outside quotes and fences, indented by at most three spaces.
std::optional<Heading> heading_of(std::string_view text, const ChapterLine& line);

/// What follows a line's first `depth` quote markers, and the space that belongs to the last of them.
std::string_view without_quote_markers(std::string_view line, std::size_t depth);
/// Of that text, in columns.
std::size_t indentation_of(std::string_view line, std::size_t quote_depth);

/// The length of the `- ` or `12. ` that starts `content`, with the blanks after it, or 0.
std::size_t list_marker_length(std::string_view content);
/// A line's content after all its list markers.
Span without_list_markers(std::string_view text, const ChapterLine& line);

/// The length of the run of one character that starts at `offset`.
std::size_t run_length(std::string_view text, std::size_t offset);

/// The mark of the `<<<<<<<`, `|||||||`, `=======` or `>>>>>>>` that starts `text`, as a merge leaves them.
std::optional<char> conflict_marker_of(std::string_view text);
constexpr std::string_view kMergeConflictWords =
    "This is a merge conflict: two versions stand between the lines of `<<<<<<<`, `=======` and `>>>>>>>`. Keep the "
    "one that you want, and delete the other and the marker lines.";

}  // namespace opengdd
