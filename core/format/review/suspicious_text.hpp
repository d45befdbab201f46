#pragma once

#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

/// Runs of 64 or more hexadecimal digits, other than a `sha256:` digest, and of 80 or more mixed base64 characters.
std::vector<Span> encoded_runs(std::string_view text);

struct SuspiciousLink {
  Span span;
  std::string_view signal;
  std::string_view message;
};

/// In the order of the text. No link is followed or looked up.
std::vector<SuspiciousLink> suspicious_links(std::string_view text);

}  // namespace opengdd
