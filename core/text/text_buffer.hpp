#pragma once

#include <string>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

/// What a column counts.
enum class ColumnUnit { Bytes, Utf16 };

/// Both count from zero.
struct LineColumn {
  std::size_t line = 0;
  std::size_t column = 0;

  bool operator==(const LineColumn&) const = default;
};

/// UTF-8 text with an index of its lines. The index is built on first use, which most files never reach.
class TextBuffer {
 public:
  TextBuffer() = default;
  explicit TextBuffer(std::string text) : text_(std::move(text)) {}

  std::string_view text() const { return text_; }
  void replace(Span span, std::string_view replacement);

  std::size_t line_of(std::size_t offset) const;
  /// The line without its line break.
  Span line_span(std::size_t line) const;
  LineColumn position_of(std::size_t offset, ColumnUnit unit) const;
  /// A position past the end of its line or of the text is moved to that end, and never splits a character.
  std::size_t offset_of(LineColumn position, ColumnUnit unit) const;

 private:
  struct CountedColumn {
    std::size_t line = 0;
    std::size_t bytes = 0;
    std::size_t units = 0;
  };

  const std::vector<std::uint32_t>& line_starts() const;

  std::string text_;
  mutable std::vector<std::uint32_t> line_starts_;
  /// The last UTF-16 column worked out. The next counts from it, so that a walk along one long line stays linear.
  mutable CountedColumn counted_;
};

/// The one edit that turns `from` into `to`, leaving their common start and end alone.
TextEdit difference(std::string_view from, std::string_view to);

/// By their spans. Insertions at one offset keep their order.
std::vector<TextEdit> in_text_order(std::vector<TextEdit> edits);

/// `text` after edits that do not overlap. Insertions at one offset keep their order.
std::string apply_edits(std::string_view text, std::vector<TextEdit> edits);

}  // namespace opengdd
