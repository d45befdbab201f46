#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/text/text_buffer.hpp"

namespace opengdd {

/// A chapter with its comments cut out, and the way between the offsets of the two texts.
class VisibleText {
 public:
  explicit VisibleText(std::string_view source);

  std::string_view text() const { return buffer_.text(); }
  const TextBuffer& buffer() const { return buffer_; }

  bool hides(std::size_t source_offset) const;
  /// What is left of a stretch of the source.
  std::string_view part(Span source) const {
    return Span(from_source(source.begin), from_source(source.end)).in(text());
  }
  /// An offset inside a comment gives the place where that was cut out.
  std::size_t from_source(std::size_t source_offset) const;
  /// From its first character to its last, with the comments between them.
  Span to_source(Span visible) const;

 private:
  struct Cut {
    Span source;
    /// In the visible text.
    std::size_t offset = 0;
  };

  const Cut& last_cut_from(std::size_t source_offset) const;

  TextBuffer buffer_;
  /// In order. The first is empty, so that every offset has a cut at or before it.
  std::vector<Cut> cuts_{{}};
};

}  // namespace opengdd
