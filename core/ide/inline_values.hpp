#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// The value in force of a declared name, rounded to a few characters, as in "12", "≈3" for a guess, or "#14101A".
/// Empty for a name that has none.
std::string brief_value(const Design& design, const Name& name);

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
