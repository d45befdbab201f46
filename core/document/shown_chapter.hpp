#pragma once

#include <string>
#include <vector>

#include "core/model/chapter_tree.hpp"

namespace opengdd {

/// A chapter as plain CommonMark. Its comments are gone, and each tag has become a thematic break on a line of its
/// own, so that the page need not know how OpenGDD reads a blockquote.
class ShownChapter {
 public:
  struct ShownTag {
    /// Of its thematic break, from 0.
    std::size_t line = 0;
    const ChapterTree::Node* passage = nullptr;
  };

  explicit ShownChapter(const ChapterTree& chapter);

  const std::string& markdown() const { return markdown_; }
  const std::vector<ShownTag>& tags() const { return tags_; }
  /// The line of `markdown`, from 0, that shows an offset of the chapter's file.
  std::size_t line_of(std::size_t offset) const;

 private:
  void add_tag(const ChapterTree::Line& line);
  void replace(Span span, std::string_view replacement);

  const VisibleText& visible_;
  std::string markdown_;
  std::vector<ShownTag> tags_;
  /// Where each replacement ends in the visible text. Each adds one line.
  std::vector<std::size_t> replacement_ends_;
};

}  // namespace opengdd
