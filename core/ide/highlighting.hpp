#pragma once

#include <cstdint>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

struct ColoredToken {
  enum class Type : std::uint8_t {
    Variable,
    Function,
    Class,
    Property,
    Choice,
    Number,
    Operator,
    Keyword,
    Text,
    Comment,
    Local
  };

  Span span;
  Type type = Type::Variable;
  /// A number that no build may change.
  bool is_decided = false;
};

/// The citations that resolve, and the parts of rules and formulas, in the pieces that touch `range`. None overlap.
std::vector<ColoredToken> colored_tokens(const Design& design, const File& file, Span range);

}  // namespace opengdd
