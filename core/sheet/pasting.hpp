#pragma once

#include "core/table/row_gestures.hpp"
#include "core/table/typing.hpp"

namespace opengdd {

struct Paste {
  /// As a spreadsheet copies a range: with tabs between cells.
  std::string_view text;
  /// From the selection's corner to the table's end.
  CellBlock room;
  /// The selection's size, which a smaller range is repeated to fill, where it goes in evenly.
  std::size_t height = 1;
  std::size_t width = 1;
  /// Whether it was copied from this same table.
  bool is_own_copy = false;
  /// Whether a header that the schema lacks makes a field. Otherwise it is refused.
  bool adds_fields = false;
};

/// Reads the text as `import` reads a sheet. Cells go over the rows as they are shown. When they include ids, or names
/// under a header, each row goes to its own record, which is added if need be. A header says where each column goes.
/// But an own copy, or a record's row that is pasted on whole other rows, goes over them and leaves them their ids.
Result<GestureChange> paste_into(const Design& design, const TableLayout& layout, const Paste& paste);

}  // namespace opengdd
