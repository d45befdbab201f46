#pragma once

#include <vector>

#include "core/model/name.hpp"
#include "core/model/value.hpp"

namespace opengdd {

// What changes while the game is played: clocks and runtime values (§4b), and rulesets (§2c).

/// A group with a member for each clock, as it is written.
Value clocks_of(const View& view);
/// Null when there is no such clock.
const Clock* find_clock(const View& view, std::string_view id);

struct RuntimeValue {
  /// Those that advance it.
  std::vector<std::string_view> clocks;
  std::size_t citations = 0;
};

RuntimeValue runtime_value_of(const View& view, std::string_view id);

struct Ruleset {
  std::size_t passages = 0;
  bool is_initial = false;
};

Ruleset ruleset_of(const View& view, std::string_view id);

}  // namespace opengdd
