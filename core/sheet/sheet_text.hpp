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

/// Whether a spreadsheet's cell is `value` as it comes back untouched: perhaps without its apostrophe, with other line
/// ends, or with a long number cut to the digits that the spreadsheet shows.
bool is_untouched(std::string_view cell, const TableColumn& column, const Value& value, DecimalMark mark);

/// Why a cell cannot be what its author meant: it holds a failed formula's `#REF!`, or has lost a letter to another
/// encoding.
std::optional<Failure> damage_in(std::string_view cell);

/// The table as CSV or TSV, with a byte order mark, without which Excel garbles accents.
std::string write_sheet(const TableLayout& layout, const std::vector<TableRow>& rows, char separator);

}  // namespace opengdd
