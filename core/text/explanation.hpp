#pragma once

#include <vector>

#include "core/text/unicode.hpp"

namespace opengdd {

/// A message, with the lines that go indented under it.
struct Explanation {
  std::string headline;
  std::vector<std::string> lines;

  /// Its only line breaks are those between the parts, whatever names the parts hold.
  std::string text() const {
    std::string text = one_line(headline);
    for (const std::string& line : lines) text.append("\n  ").append(one_line(line));
    return text;
  }
};

}  // namespace opengdd
