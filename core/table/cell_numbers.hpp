#pragma once

#include <cstdint>

#include "core/text/result.hpp"

namespace opengdd {

/// What is known of how the numbers in some cells are written. It decides only those such as `1,500` and `1.500`.
enum class DecimalMark : std::uint8_t {
  /// `1.500` is 1.5, and `1,500` could be two numbers.
  Unknown,
  Point,
  Comma,
  /// Both could be two numbers.
  Mixed,
};

/// Reads `12`, `-0,5`, `1 000` or `50%`, which is 0.5. Never arithmetic, since `3-4` and `1/2` may be anything.
Result<double> read_cell_number(std::string_view text, DecimalMark mark);
/// Also when it could be two numbers.
bool is_cell_number(std::string_view text);
/// Point or Comma when the number can be read in only one way and shows which it uses, or else Unknown.
DecimalMark mark_shown_by(std::string_view text);

}  // namespace opengdd
