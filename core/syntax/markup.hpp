#pragma once

#include <array>
#include <string>

#include "core/syntax/chapter.hpp"

namespace opengdd {

/// §2: a quoted line that starts with one of the tag words.
struct Tag {
  enum class Kind { Delegated, Personalization, Ruleset };

  Kind kind = Kind::Delegated;
  /// The tag word with its colon.
  Span word;
  /// The first word after it, and then the rest of the line. Both are trimmed.
  Span id;
  Span rest;

  bool is_authority() const { return kind != Kind::Ruleset; }
};

/// In the order of Tag::Kind. A colon follows each.
inline constexpr std::array<std::string_view, 3> kTagWords{"DELEGATED", "PERSONALIZATION", "RULESET"};
constexpr std::string_view word_of(Tag::Kind kind) { return kTagWords.at(static_cast<std::size_t>(kind)); }

std::optional<Tag> tag_of(std::string_view text, const ChapterLine& line);
/// What a tag's own line adds to its passage.
Span words_after(const Tag& tag, const ChapterLine& line);

/// §4b: the bracketed words of a heading's title, without the brackets. Link texts and numbers are left out.
std::vector<Span> mode_tags(std::string_view text, Span title);

/// §10.10: the anchor of a heading with this title.
std::string anchor_of(std::string_view written);

/// §6: a block that starts with an `AT-<n>` heading.
struct TestBlock {
  /// `AT-<n>`
  Span name;
  Span title;
  /// What stands between the lines of the `test` fence directly under the heading.
  std::optional<Span> body;
};

/// `AT-<n>` as the index knows it: without leading zeros.
std::string test_name_of(std::string_view written);

/// Of the `AT-<n>` that a title or any other text starts with, or 0.
std::size_t size_of_test_name_in(std::string_view title);

std::optional<TestBlock> test_block_of(std::string_view text, const std::vector<ChapterLine>& lines);

}  // namespace opengdd
