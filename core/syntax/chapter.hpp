#pragma once

#include <optional>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

struct ChapterLine {
  enum class Kind : std::uint8_t { Prose, FenceOpener, Fenced, FenceCloser };

  Kind kind = Kind::Prose;
  /// The number of `>` markers (§2).
  std::uint32_t quote_depth = 0;
  /// The whole line, without its line break.
  Span span;
  /// What follows the indentation and the quote markers.
  Span content;

  bool is_prose() const { return kind == Kind::Prose; }
};

/// Where the block that starts at `begin` ends, with the blank lines after it. A block is a paragraph, list item,
/// table row, whole blockquote or fence, or a heading with the fence directly under it. No fence or tag reaches
/// from one block into the next, so each can be read alone. Looks no further than the next block's first line.
std::size_t block_end(std::string_view text, std::size_t begin);

/// The lines of a block, or of any text that starts where a block does.
std::vector<ChapterLine> lines_of(std::string_view text);

struct CodeSpan {
  /// With the backticks.
  Span outer;
  /// Without the backticks and the white space inside them.
  Span content;
};

/// The inline code of one line. As in CommonMark, a run of backticks closes at the next run of its length.
std::vector<CodeSpan> code_spans(std::string_view text, Span line);

struct Heading {
  std::size_t level = 0;
  Span title;
};

/// A `#` heading outside quotes and fences, indented by at most three spaces.
std::optional<Heading> heading_of(std::string_view text, const ChapterLine& line);

/// The length of the `- ` or `12. ` that starts `content`, with the blanks after it, or 0.
std::size_t list_marker_length(std::string_view content);

}  // namespace opengdd
