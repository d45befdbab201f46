#pragma once

#include <string>
#include <vector>

#include "core/table/table.hpp"
#include "core/text/aligned_text.hpp"

namespace opengdd {

// A table as text that a person edits: a header and a line for each row, with `|` between the cells. No cell is cut.
// A backslash writes what a line cannot hold: \| \n \r \t \\, \s for a space at either end, and \uXXXX for the rest.
// Where a build gets another number than the written one, the cell reads `1 → 1.25`. A column with a formula has
// only its results.

/// The header is the first line.
std::vector<AlignedLine> write_text_table(const TableLayout& layout, const std::vector<TableRow>& rows);

std::string escaped_cell(std::string_view text);

struct TextCell {
  /// In its line, without the blanks around it.
  Span span;
  /// With its escapes read.
  std::string text;
};

/// At least one.
std::vector<TextCell> cells_of_line(std::string_view line);

/// What a person reads of the cell itself, before any arrow. A number loses the noise of arithmetic.
std::string written_text_of(const TableColumn& column, const Value& value);
/// That part of a cell's text.
std::string without_result(const TableColumn& column, std::string_view text);

}  // namespace opengdd
