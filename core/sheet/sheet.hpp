#pragma once

#include <string>
#include <vector>

#include "core/index/file.hpp"
#include "core/sheet/csv.hpp"
#include "core/table/cell_numbers.hpp"

namespace opengdd {

constexpr std::size_t kMostSheetBytes = 16 * kMebibyte;
/// Those that hold something.
constexpr std::size_t kMostSheetRows = 50'000;
constexpr std::size_t kMostSheetColumns = 1'000;
constexpr std::size_t kMostSheetCells = 2'000'000;

/// What a CSV or TSV file holds, less its empty rows and whatever stands above its header.
struct Sheet {
  SheetRow header;
  /// Each has at least as many cells as the header. Any further ones do not end in an empty one.
  std::vector<SheetRow> rows;
  std::vector<SheetRow> titles;
  /// Rows that repeat the header, and last ones that sum up the others. They are not among `rows`.
  std::vector<SheetRow> asides;
  DecimalMark mark = DecimalMark::Unknown;

  /// "row 7, column D (price): ...". The column is an index.
  std::string fault_at(std::size_t row, std::size_t column, std::string_view cause) const;
  std::string_view header_of(std::size_t column) const;
};

/// Reads UTF-8 or UTF-16, and finds the separator, the header and the decimal mark. `expected` are headers that it is
/// likely to have. Fails on other formats and encodings, and past a limit.
Result<Sheet> read_sheet(std::string bytes, const std::vector<std::string>& expected);

/// What the columns that hold only numbers show.
DecimalMark decimal_mark_in(const std::vector<SheetRow>& rows);

}  // namespace opengdd
