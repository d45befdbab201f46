#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/model/edits/row_edits.hpp"
#include "core/sheet/baseline.hpp"
#include "core/sheet/columns.hpp"
#include "core/sheet/ids.hpp"
#include "core/sheet/import.hpp"
#include "core/table/cell_reader.hpp"

namespace opengdd {

/// A sheet whose rows and columns have been matched with a table's.
struct MatchedSheet {
  TableLayout layout;
  Sheet sheet;
  SheetColumns columns;
  SheetIds ids;
};

/// Finds the cells that were edited in a sheet, and turns them into edits of the table. A cell is edited when it no
/// longer says what its SheetBaseline does. For a sheet from elsewhere, the baseline is the table as it is now.
class RowMerger {
 public:
  /// All must outlive this.
  RowMerger(const Design& design, const MatchedSheet& matched, const ImportOptions& options, CellReader& reader,
            ImportPlan& plan);

  /// Adds its rows, faults, notes and history to the plan.
  RowEdits merge();

 private:
  struct EditedCell {
    std::size_t column = 0;
    Datum datum;
    /// As `stored_text` gives them.
    std::optional<std::string> base;
    std::string in_sheet;
    std::string in_design;
  };

  void recall_history();
  std::optional<std::string> base_of(std::size_t row, const TableColumn& column) const;
  Value old_value(std::size_t row, std::size_t column) const;
  void set_aside_reformatted_cells(std::size_t column);
  void check_dropped_column(std::size_t column);

  bool follows_a_true_rule(std::size_t row, const TableColumn& column) const;
  bool is_passed_over(std::size_t row, std::size_t match) const;
  std::optional<EditedCell> read_cell(std::size_t row, std::size_t column, const std::optional<std::string>& base);
  std::vector<EditedCell> edited_cells(std::size_t row, bool is_new);
  void merge_row(std::size_t row);
  void add_edit(std::size_t row, RowEdit edit, ImportedRow imported);
  void add_conflict(std::size_t row, std::size_t column, const std::string& cause);
  void settle_missing_rows();
  void add_notes();

  Design design_;
  const TableLayout& layout_;
  const Sheet& sheet_;
  const SheetColumns& columns_;
  const SheetIds& ids_;
  const ImportOptions& options_;
  CellReader& reader_;
  ImportPlan& plan_;
  std::optional<SheetBaseline> baseline_;
  /// For each row of the sheet, the table's.
  std::vector<std::optional<TableRow>> old_rows_;
  /// The rows and columns of the cells that only a spreadsheet has changed.
  std::set<std::pair<std::size_t, std::size_t>> reformatted_;
  /// The computed columns and keys that were edited.
  std::set<std::size_t> recomputed_;
  std::vector<std::string> recomputed_keys_;
  /// The rows in which the design's own changes stay, and those that it deleted.
  std::set<std::string> newer_rows_;
  std::vector<std::string> gone_rows_;
  /// The row and column of an edit that an earlier import brought in, and that the design has taken back.
  std::optional<std::pair<std::size_t, EditedCell>> taken_back_;
  std::vector<ImportedValue> imported_;
  RowEdits edits_;
};

}  // namespace opengdd
