#pragma once

#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

struct Completion {
  enum class Kind { Name, Color, Field, Choice, Function, Keyword, Snippet };

  std::string label;
  Kind kind = Kind::Name;
  /// Shown beside the label, such as a number's value and range.
  std::string detail;
  std::string help;
  /// What is inserted. In a snippet or a function, `${1:text}` marks what to fill in.
  std::string text;
};

struct Completions {
  /// What each of them replaces. It lies on the cursor's line.
  Span replaced;
  /// The best first.
  std::vector<Completion> items;
  /// Typing on may bring items that are not in this list.
  bool may_grow = false;
};

/// Whether a completion writes a JSON string's closing quotation mark anew, which leaves the cursor after it.
enum class ClosingQuote { Rewritten, Kept };

Completions completions_at(const Design& design, const File& file, std::size_t offset,
                           ClosingQuote closing_quote = ClosingQuote::Rewritten);

/// A snippet's text for a client that cannot fill one in.
std::string without_placeholders(std::string_view snippet);

}  // namespace opengdd
