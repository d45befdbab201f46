#pragma once

#include <string>
#include <tl/expected.hpp>

namespace opengdd {

struct Failure;

/// What everything that can fail returns.
template <typename Value = void>
using Result = tl::expected<Value, Failure>;

/// Why something could not be done, in words for the designer.
struct Failure {
  std::string reason;

  /// So that a function can `return Failure{...}`, or pass on another's `error()`.
  template <typename Value>
  [[gnu::cold]] operator Result<Value>() const {
    return tl::make_unexpected(*this);
  }
  bool operator==(const Failure&) const = default;
};

}  // namespace opengdd
