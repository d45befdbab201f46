#pragma once

#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/syntax/constants.hpp"
#include "core/syntax/json.hpp"

namespace opengdd {

/// What a constant becomes.
struct ConstantEntry {
  /// Empty for a local that another constant only gives a name.
  std::string key;
  /// JSON: the number, or else the expression as text, so that nothing is lost.
  std::string value;
  /// Its arithmetic in the formula language. Empty for a plain number, and for a key that is set twice.
  std::string formula;
  /// A local that only serves other constants, and so needs no place in tuning.json.
  bool is_figure = false;
};

/// One for each constant. `DAY_BELLS` becomes `day.bells`, unless a key of `tuning` already has those words.
/// An expression can read the constants before it, and the keys of `tuning`.
std::vector<ConstantEntry> entries_for_constants(const std::vector<CodeConstant>& constants, const JsonValue& tuning);

/// Adds the entries' formulas to the mechanics chapter, or rewrites those that exist. A key that a rule computes gets
/// none. False if any is left out.
bool add_constant_formulas(const Design& design, const std::vector<ConstantEntry>& entries, Change& change);

}  // namespace opengdd
