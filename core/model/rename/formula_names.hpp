#pragma once

// What a rename must mind in formulas.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// What kind of thing each name of each sound formula stands for, and in which scope. A new name may hide another, and
/// so change a result without any finding.
class FormulaBindings {
 public:
  FormulaBindings() = default;
  explicit FormulaBindings(const Design& design);

  /// Fails, naming the formula, if one reads differently in `renamed`.
  Result<> check_same_in(const FormulaBindings& renamed) const;

 private:
  struct Line {
    std::string title;
    std::string bindings;
    /// The further meanings of words that are a field of several collections.
    std::size_t shared_fields = 0;
  };

  /// By collection, which is empty for fences, and by position there.
  std::map<std::pair<std::string, std::size_t>, Line> lines_;
};

/// In `row[record]`, a record's id names a field, so neither can be renamed alone. Gives the other names that must
/// follow this one, each with its new part. Fails where an option of a text field names it.
Result<std::vector<std::pair<Name, std::string>>> names_tied_to(const Design& design, const Name& name,
                                                                std::string_view part);

}  // namespace opengdd
