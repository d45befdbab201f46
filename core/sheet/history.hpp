#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

// Importing a sheet does not change it, so what it has already brought in is remembered outside it, and outside the
// package. Without this memory nothing is overwritten: a cell that was edited twice is taken for a conflict.

/// One edit that a sheet brought in. In the first column, it is a row that was added or deleted.
struct ImportedValue {
  std::string row;
  std::string column;
  /// What the design held, and what the sheet said, as `stored_text` gives them.
  std::string before;
  std::string after;
};

struct PastImport {
  /// The fingerprint of the sheet's origin.
  std::string origin;
  /// Tells apart two sheets of one origin.
  std::string file;
  std::vector<ImportedValue> values;
  /// The rows that were deleted in the sheet, and that this import kept.
  std::vector<std::string> kept_rows;
};

/// Of one package's folder, the oldest first.
using ImportHistory = std::vector<PastImport>;

/// Empty for a text that `history_as_json` did not write.
ImportHistory read_history(std::string_view json);
/// With only the sheets that were imported last.
std::string history_as_json(const ImportHistory& history);

}  // namespace opengdd
