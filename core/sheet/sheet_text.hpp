#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/table/cell_numbers.hpp"
#include "core/table/table.hpp"

namespace opengdd {

// A spreadsheet runs `=1+1`, and makes a number or a date of `007` and `3-4`. An apostrophe in front keeps them text.

/// A cell for a spreadsheet: `text_of_cell`, with that apostrophe where it is needed.
std::string sheet_text_of(const TableColumn& column, const Value& value);
std::string guarded_text(std::string_view text);
/// Whether a spreadsheet's cell starts with that apostrophe. The one in `'Tis` is part of the text.
bool is_guarded(std::string_view cell);
/// What a spreadsheet's cell says: without that apostrophe, or else without the blanks around it.
std::string_view plain_text_of(std::string_view cell);

/// Whether a spreadsheet's cell still says `text`, which is from `text_of_cell` or `stored_text`. It may have lost its
/// apostrophe, the digits that were not shown, or the letters that an old encoding lacks.
bool is_untouched(std::string_view cell, const TableColumn& column, std::string_view text, DecimalMark mark);

/// `#REF!`, `#NAME?` or `#N/A`, in any language, or LibreOffice's `Err:502`.
bool is_error_value(std::string_view text);
/// Not `#1!` and `#winning!`, which are text.
bool is_surely_error_value(std::string_view text);
/// The error value of a workbook's formula that was never calculated.
constexpr std::string_view kNoResult = "#UNCALCULATED!";
/// Fails on a cell that cannot be what its author meant: a failed formula, text that has lost a letter to another
/// encoding, or a part of a row that has slid sideways. `old_text` is what the cell held.
Result<> check_undamaged(std::string_view cell, std::string_view old_text);

/// The rows as CSV or TSV, followed by their origin. It has a byte order mark, without which Excel garbles accents.
std::string write_sheet(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                        char separator);

}  // namespace opengdd
