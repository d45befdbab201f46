#pragma once

#include <optional>
#include <string_view>

#include "core/text/numbers.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// What `*1.1`, `/2`, `+5`, `-=5` or `+10%` does to a number. A plain `-5` is a number, and no arithmetic.
class CellArithmetic {
 public:
  /// Nothing when the text is no arithmetic, and a failure when it starts with an operator but cannot be read.
  static std::optional<Result<CellArithmetic>> read(std::string_view text);

  /// Without the noise of binary fractions: `*3` makes 0.1 into 0.3. It may be infinite.
  double applied_to(double number) const;
  /// Whether it asks for a fraction outright, as `+0.5` does and `*1.1` does not.
  bool adds_fraction() const { return !is_whole(addend_); }

 private:
  double factor_ = 1;
  double divisor_ = 1;
  double addend_ = 0;
};

}  // namespace opengdd
