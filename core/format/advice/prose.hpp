#pragma once

#include "core/index/check.hpp"
#include "core/syntax/chapter.hpp"

namespace opengdd {

/// Sorts the prose of one block into words, inline code and links, and hands each to the advice about it.
/// HTML comments get none. It rides on the block's own check, so that no line is scanned twice.
class ProseAdviser {
 public:
  ProseAdviser(Check& check, const std::vector<ChapterLine>& lines);

  /// For each prose line in turn, with its inline code.
  void read_line(const ChapterLine& line, const std::vector<CodeSpan>& code);

 private:
  bool read_link_definition(Span content);
  void read_around_comments(Span span);
  void read_around_links(Span span);
  void read_words(Span span);

  Check& check_;
  const std::vector<ChapterLine>& lines_;
  std::string_view text_;
  // Most blocks have none of these, and one search of the block saves one in each line.
  bool has_html_;
  bool has_brackets_;
  bool has_test_numbers_;
  Span own_test_name_;
  bool is_in_comment_ = false;
  /// Inline code cannot be added after one, since it would pair with that.
  bool has_stray_backtick_ = false;
};

}  // namespace opengdd
