#pragma once

#include <string>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

inline constexpr std::string_view kFixedAuthority = "Fixed";

/// A sentence, heading or table row of a chapter.
struct Sentence {
  Span span;
  /// On one line, without quote markers, list markers and tags.
  std::string text;
  /// §2: "Fixed", "Delegated" or "Personalization: <id>".
  std::string authority;
  bool is_heading = false;
};

/// For a chapter, or any text that starts where a block does. The result does not depend on where lines wrap.
std::vector<Sentence> sentences_of(std::string_view text);

}  // namespace opengdd
