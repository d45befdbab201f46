#pragma once

#include <optional>

#include "core/model/edits/change.hpp"

namespace opengdd {

struct Absorption {
  Change change;
  bool has_constants = false;
  /// It drops comments, or arithmetic that no formula can keep, or rewrites a formula.
  bool drops_text = false;
  /// How many constants could not be computed, and so hold their expressions as text.
  std::size_t uncomputed = 0;
};

/// When spreadsheet rows (a name, a tab, a number) or a program's constants (`DAY_BELLS = 16,`) pasted into `values` or
/// `open` are all that keeps tuning.json from parsing: makes each an entry, or the new number of the key that has its
/// name. A constant's arithmetic becomes a formula.
std::optional<Absorption> absorb_pasted_rows(const Design& design, const File& tuning_file);

}  // namespace opengdd
