#pragma once

#include <string>
#include <vector>

#include "core/model/chapter_tree.hpp"

namespace opengdd {

inline constexpr std::string_view kFixedAuthority = "Fixed";

/// A sentence, heading or table row of a chapter.
struct Sentence {
  /// In the file.
  Span span;
  /// On one line, without comments, quote markers, list markers and tags.
  std::string text;
  /// §2: "Fixed", "Delegated" or "Personalization: <id>".
  std::string authority;
  bool is_heading = false;
};

/// The result does not depend on where lines wrap.
std::vector<Sentence> sentences_of(const ChapterTree& chapter);

}  // namespace opengdd
