#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/formulas.hpp"
#include "core/model/name.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// In the order of Name's alternatives.
const std::vector<NameKind>& all_name_kinds();

/// What a person or an agent means by a name: an address, or else a full id. `mode:raid` tells one kind from another.
/// A record's column is a FieldValue, and so is a field that the record does not hold. What only a comment declares
/// does not exist. A failure says what was probably meant.
Result<Name> look_up_name(const Design& design, std::string_view typed);

/// The line of a column, a figure, a function or a fence's check, or null.
const FormulaLine* line_named(const Design& design, const Name& name);
/// One of a collection's `_checks` is named `COLLECTION.CHECK`.
std::string name_of_check(const FormulaLine& check);
/// Null when there is none of this name.
const FormulaLine* find_record_check(const Design& design, std::string_view name);

/// A number that an option sets, which is named `QUESTION.OPTION.KEY`.
struct PresetNumber {
  std::string question;
  std::string option;
  Setter setter;

  std::string name() const { return question + '.' + option + '.' + std::string(setter.key); }
};

std::vector<PresetNumber> preset_numbers_of(const Design& design);
std::optional<PresetNumber> find_preset_number(const Design& design, std::string_view name);

}  // namespace opengdd
