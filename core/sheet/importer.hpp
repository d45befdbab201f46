#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/trial.hpp"
#include "core/sheet/entry_rows.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/row_merger.hpp"
#include "core/sheet/schema.hpp"

namespace opengdd {

/// Plans what a sheet does to a table, whether it is a file or was pasted: it matches the columns and the rows, works
/// out new fields, and has a RowMerger compare the cells. A step that finds a fault is the last.
class SheetImporter {
 public:
  /// `options`, `plan` and `reader` must outlive this. The importers of a workbook's tabs share one reader.
  SheetImporter(const Design& design, TableLayout layout, Sheet sheet, const ImportOptions& options, ImportPlan& plan,
                CellReader& reader);

  /// Afterwards the reader knows its rows, so that other sheets can link to them.
  void identify_rows();
  void compare_cells();
  /// Of importers that found no fault, each for another table.
  static Result<Change> change_of(const std::vector<const SheetImporter*>& importers);

  /// A finding on a record, at the cell that it comes from. It reads nothing of the package.
  std::string fault_for(const Regression& regression) const;

 private:
  void match_sheet();
  void pass_over_cells_without_header();
  void read_numbers();
  void fold_entry_rows();
  void find_ids();
  void keep_ids_as_written();
  void place_unknown_columns();
  void add_column(std::size_t source, TableColumn column);
  void add_free_columns();
  void add_inferred_columns();
  void infer_list();
  void write_lists();
  void merge_rows();
  void take_steps(std::initializer_list<void (SheetImporter::*)()> steps);

  Design design_;
  MatchedSheet matched_;
  const ImportOptions& options_;
  ImportPlan& plan_;
  CellReader& reader_;
  std::optional<EntryRows> entries_;
  RowEdits edits_;
  std::optional<SheetSchema> new_schema_;
};

}  // namespace opengdd
