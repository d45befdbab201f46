#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/sheet/history.hpp"
#include "core/text/result.hpp"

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
  /// Whether some of them are of the kind that `ImportOptions::overrides` settles.
  bool has_conflicts = false;
  /// What was passed over, kept or guessed.
  std::vector<std::string> notes;
  /// The errors that the change would bring elsewhere, such as a rule that no longer holds, each with its file.
  std::vector<std::string> new_errors;

  /// The headers of the filled columns that a schema lacks, and that `ImportOptions::adds_fields` makes fields of.
  std::vector<std::string> new_columns;
  /// Each added field's name, and its shape in words.
  std::vector<std::pair<std::string, std::string>> new_fields;
  std::vector<ImportedRow> rows;
  std::size_t unchanged_rows = 0;
  /// The paths of other records, whose mirrored links follow.
  std::vector<std::string> mirrored_paths;
  Change change;
  /// Whether the sheet has rows or columns that are passed over.
  bool leaves_cells_behind = false;
  /// The rows that were deleted in a sheet of ours since its last import, and that only pruning would delete.
  std::vector<std::string> dropped_rows;
  /// For a sheet that we wrote: what to pass to the next import once the change is made.
  std::optional<ImportHistory> history;
  /// Where a workbook brings several tables: the `table`, `new_fields`, `rows` and `unchanged_rows` of each. Those
  /// above then hold them all, with the table in front of each id and field, and `table` is empty.
  std::vector<ImportPlan> tabs;
};

struct ImportOptions {
  /// A table, or the name of a new collection in any spelling. If empty, the file and the sheet say which. Of a
  /// workbook with several tables, it picks the tab of this name.
  std::string into;
  /// Whether to delete the rows that the sheet does not have.
  bool prunes = false;
  /// Whether the sheet wins where the design has changed the same cell.
  bool overrides = false;
  /// The sheet's path, or whatever else tells it from another.
  std::string file;
  ImportHistory history;
  /// Whether a person confirms the changes, so that an earlier import whose edits are gone may be applied again.
  bool is_previewed = false;
  /// Whether a column that the schema lacks becomes a field. Otherwise it is passed over.
  bool adds_fields = false;
};

/// Reading stops after this many.
constexpr std::size_t kMostImportFaults = 50;

/// `bytes` are those of a CSV, TSV or .xlsx file. The change is tried on the index and taken back, so every pointer
/// into a file that it touches is invalid afterwards.
ImportPlan plan_import(Package& package, std::string bytes, const ImportOptions& options);

/// Fails when writing over this file would lose edits that were never imported. It may invalidate pointers as
/// `plan_import` does. Of `options`, it needs `into`, `file` and `history`.
Result<> check_nothing_to_import(Package& package, std::string bytes, ImportOptions options);

}  // namespace opengdd
