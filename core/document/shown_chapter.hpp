#pragma once

#include <string>
#include <vector>

#include "core/index/file.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {

/// A chapter as plain CommonMark. Its comments are gone, and each tag has become a thematic break on a line of its
/// own, so that the page need not know how OpenGDD reads a blockquote.
class ShownChapter {
 public:
  struct ShownTag {
    /// Of its thematic break, from 0.
    std::size_t line = 0;
    Tag::Kind kind = Tag::Kind::Delegated;
    /// The question or the ruleset.
    std::string_view id;
  };

  explicit ShownChapter(const File& chapter);

  const std::string& markdown() const { return markdown_; }
  const std::vector<ShownTag>& tags() const { return tags_; }
  /// The line of `markdown`, from 0, that shows an offset of the chapter.
  std::size_t line_of(std::size_t offset) const;

 private:
  /// From this offset of the chapter on, its lines count from this one of `markdown`.
  struct Resumption {
    std::size_t offset = 0;
    std::size_t line = 0;
  };

  void rewrite_block(Span block);
  void rewrite_tag(const ChapterLine& line, const Tag& tag, Span block);
  void replace(Span span, std::string_view replacement);

  const File& chapter_;
  std::string markdown_;
  std::vector<ShownTag> tags_;
  std::vector<Resumption> resumptions_{{}};
};

}  // namespace opengdd
