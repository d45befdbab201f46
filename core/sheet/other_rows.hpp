#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/sheet/sheet.hpp"

namespace opengdd {

// The rows of a sheet that are no data: a repeated header, types, totals, headings, remarks, and rows switched off.

struct OtherRows {
  std::vector<std::string> notes;
  /// The rows that could as well be data.
  std::vector<std::string> faults;
};

/// Takes out the rows that have no id, and only what a formula makes of empty cells.
void take_out_filler_rows(Sheet& sheet);

/// Takes them out of `sheet.rows`. A row that we wrote is data, and so is one whose cell in the column `ids` names a
/// row that the table has.
OtherRows take_out_other_rows(Sheet& sheet, std::size_t ids, bool has_id_header,
                              const std::function<bool(std::string_view)>& names_a_row);

/// Whether most of its cells are such as `int`, `string` and `list<int>`.
bool is_row_of_types(const SheetRow& row);
/// Whether it has letters, and is no number.
bool has_words(std::string_view cell);
/// A sentence, or a decorated heading such as `== Bosses ==`.
bool reads_as_remark(std::string_view text);
/// `id`, `key`, `Name` and its kin.
bool is_key_header(std::string_view header);
/// Such as "Note" and "Comments".
bool is_remark_label(std::string_view text);
bool is_text_type(std::string_view type);
bool is_fraction_type(std::string_view type);

}  // namespace opengdd
