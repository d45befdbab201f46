#pragma once

#include <string>

#include "core/table/table.hpp"
#include "core/text/words.hpp"

namespace opengdd {

/// A cell as a person reads and types it: `12`, `Bog Iron`, `peat; reed` for links, `2 bog-iron; 2 peat` for a list, a
/// line for each row of a grid, and `?` for an open number with no guess. What these forms cannot say is JSON.
std::string text_of_cell(const TableColumn& column, const Value& value);

/// The same as a view shows it, where a share may be a percentage.
std::string shown_text_of_cell(const TableColumn& column, const Value& value);
/// As in a spreadsheet, `25` that is typed into a column of percentages means `25%`.
std::string text_typed_into(const TableColumn& column, std::string_view text);
/// 7 for 0.07, which a multiplication would miss.
double percent_of(double share);

inline constexpr std::string_view kNoGuess = "?";

/// The fields of a list's entry that `2 bog-iron` stands for. Either may be null.
struct ShortEntry {
  const FieldSpec* count = nullptr;
  const FieldSpec* thing = nullptr;
};

ShortEntry short_entry_of(const FieldSpec& list);

/// The field that a header gives: `move_speed` for "Move Speed" and "moveSpeed", and `weight_kg` for "Weight (kg)".
std::string field_from_header(std::string_view header);

}  // namespace opengdd
