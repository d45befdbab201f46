#pragma once

#include <string>

#include "core/table/table.hpp"

namespace opengdd {

/// A cell as a person reads and types it: `12`, `Bog Iron`, `peat; reed` for links, `2 bog-iron; 2 peat` for a list, a
/// line for each row of a grid, and `?` for an open number with no guess. What these forms cannot say is JSON.
std::string text_of_cell(const TableColumn& column, const Value& value);

inline constexpr std::string_view kNoGuess = "?";

/// The fields of a list's entry that `2 bog-iron` stands for. Either may be null.
struct ShortEntry {
  const FieldSpec* count = nullptr;
  const FieldSpec* thing = nullptr;
};

ShortEntry short_entry_of(const FieldSpec& list);

/// The id that a name gives: `cutters-stew` for "Cutter's Stew", and `bat` for "Bât". Empty when it has no Latin letter
/// and no digit.
std::string id_from_words(std::string_view words);
/// The same, but empty when the id would leave out what may set the name apart, as in "Sword+" or "Sword 改".
std::string faithful_id_from(std::string_view words);
/// The field that a header gives: `move_speed` for "Move Speed", and `weight_kg` for "Weight (kg)".
std::string field_from_header(std::string_view header);
/// The same for two spellings of one name: without regard to letter case, the gaps between words, or how accents are
/// stored.
std::string folded_name(std::string_view name);

}  // namespace opengdd
