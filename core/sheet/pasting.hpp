#pragma once

#include "core/table/gesture.hpp"
#include "core/table/table.hpp"

namespace opengdd {

struct Paste {
  /// As a spreadsheet copies a range: with tabs between cells.
  std::string_view text;
  /// From the selection's corner to the table's end.
  CellBlock room;
  /// The selection's size, which a smaller range is repeated to fill, where it goes in evenly.
  std::size_t height = 1;
  std::size_t width = 1;
};

/// Cells go over the rows as they are shown. When they include ids, each row goes to the row of its id, which is added
/// if need be. A first row that names the columns says where each goes. Computed columns are passed over.
/// Throws GestureRefused.
Change paste_into(const Design& design, const TableLayout& layout, const Paste& paste);

}  // namespace opengdd
