#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"

namespace opengdd {

struct ImportedCell {
  std::string column;
  /// As `text_of_cell` gives them.
  std::string old_text;
  std::string new_text;
};

struct ImportedRow {
  enum class Fate : std::uint8_t { Added, Changed, Removed };

  std::string id;
  Fate fate = Fate::Changed;
  /// Those that change.
  std::vector<ImportedCell> cells;
};

/// What importing a sheet would do.
struct ImportPlan {
  /// As `find_table` takes it.
  std::string table;
  /// Each names the row, the column and the cause. When there is one, the plan changes nothing.
  std::vector<std::string> faults;
  /// What was passed over, kept or guessed.
  std::vector<std::string> notes;
  /// The errors that the change would bring elsewhere, such as a rule that no longer holds, each with its file.
  std::vector<std::string> new_errors;

  /// For a new collection: each field's name, and its shape in words.
  std::vector<std::pair<std::string, std::string>> new_fields;
  std::vector<ImportedRow> rows;
  std::size_t unchanged_rows = 0;
  /// The paths of other records, whose mirrored links follow.
  std::vector<std::string> mirrored_paths;
  Change change;
};

struct ImportOptions {
  /// A table, or the name of a new collection in any spelling.
  std::string into;
  /// Whether to delete the rows that the sheet does not have.
  bool prunes = false;
};

/// Reading stops after this many.
constexpr std::size_t kMostImportFaults = 50;

/// `bytes` are those of a CSV or TSV file. The change is tried on the index and taken back, so every pointer into a
/// file that it touches is invalid afterwards.
ImportPlan plan_import(Package& package, std::string bytes, const ImportOptions& options);

}  // namespace opengdd
