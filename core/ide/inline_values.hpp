#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

struct InlineValue {
  std::size_t offset = 0;
  std::string label;
};

/// Within `range`: the value after each citation and each name in a test, the two sides after each rule, and each
/// formula's result.
std::vector<InlineValue> inline_values(const Design& design, const File& file, Span range);

/// The same labels for a chapter's citations, by the address as it is written.
std::map<std::string, std::string> cited_values(const Design& design, const File& file);

}  // namespace opengdd
