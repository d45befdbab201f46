#pragma once

#include <string>
#include <vector>

#include "core/syntax/constants.hpp"
#include "core/syntax/json.hpp"

namespace opengdd {

/// What a constant becomes in tuning.json.
struct ConstantEntry {
  /// Empty for a local that only serves other constants.
  std::string key;
  /// JSON: the number, or else the expression as text, so that nothing is lost.
  std::string value;
};

/// One for each constant. `DAY_BELLS` becomes `day.bells`, unless a key of `tuning` already has those words.
/// An expression can read the constants before it, and the keys of `tuning`.
std::vector<ConstantEntry> entries_for_constants(const std::vector<CodeConstant>& constants, const JsonValue& tuning);

}  // namespace opengdd
