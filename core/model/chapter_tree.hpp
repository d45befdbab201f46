#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "core/index/file.hpp"
#include "core/syntax/markup.hpp"
#include "core/syntax/visible_text.hpp"

namespace opengdd {

/// A chapter's sections, passages and tests, as its readers see them. Checks read by block instead, and see comments.
/// Valid until the chapter changes.
class ChapterTree {
 public:
  struct Node {
    enum class Kind : std::uint8_t { Chapter, Section, Passage, Test };

    Kind kind = Kind::Chapter;
    const Node* parent = nullptr;
    /// Where its heading or tag starts in the file, up to the end of its last line.
    Span span;
    /// The level of a heading, or the number of `>` markers on a tag's line.
    std::size_t depth = 0;
    /// Of a section or a test, without comments.
    std::string_view title;
    /// Of a passage (§2). `id` is its question or ruleset, and points into the file.
    Tag::Kind tag = Tag::Kind::Delegated;
    std::string_view id;
    bool is_initial_ruleset = false;
    /// A heading or a tag in a comment makes no node. A test does, since a build is still held to it.
    bool is_hidden = false;

    /// Itself, or else the nearest node around it that is of this sort. Null when there is none.
    const Node* section() const;
    const Node* authority() const;
    const Node* ruleset() const;
  };

  /// A line of the visible text. Its spans count in that text.
  struct Line : ChapterLine {
    std::optional<Tag> tag;
    /// The innermost that holds it.
    const Node* node = nullptr;
  };

  explicit ChapterTree(const File& chapter);
  ChapterTree(const ChapterTree&) = delete;
  ChapterTree& operator=(const ChapterTree&) = delete;
  ~ChapterTree() = default;

  const File& file() const { return file_; }
  const VisibleText& visible() const { return visible_; }
  const std::vector<Line>& lines() const { return lines_; }
  /// In the order for reading, so each comes after its parent. The first is the chapter.
  const std::deque<Node>& nodes() const { return nodes_; }
  /// The innermost that holds an offset of the file.
  const Node& node_at(std::size_t offset) const;

 private:
  class Builder;

  const File& file_;
  VisibleText visible_;
  std::vector<Line> lines_;
  std::deque<Node> nodes_;
};

}  // namespace opengdd
