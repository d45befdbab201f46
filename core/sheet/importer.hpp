#pragma once

#include <optional>
#include <string>

#include "core/model/edits/trial.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/row_merger.hpp"
#include "core/sheet/schema.hpp"

namespace opengdd {

/// Plans what a sheet does to a table, whether it is a file or was pasted: it matches the columns and the rows, works
/// out new fields, and has a RowMerger compare the cells. A step that finds a fault is the last.
class SheetImporter {
 public:
  /// `options` and `plan` must outlive this.
  SheetImporter(const Design& design, TableLayout layout, Sheet sheet, const ImportOptions& options, ImportPlan& plan);

  void run();
  /// A finding on a record, at the cell that it comes from. It reads nothing of the package.
  std::string fault_for(const Regression& regression) const;

 private:
  void match_sheet();
  void pass_over_cells_without_header();
  void identify_rows();
  void keep_ids_as_written();
  void find_decimal_marks();
  void place_unknown_columns();
  void add_column(std::size_t source, TableColumn column);
  void add_free_columns();
  void add_inferred_columns();
  void make_change();

  Design design_;
  MatchedSheet matched_;
  const ImportOptions& options_;
  ImportPlan& plan_;
  CellReader reader_;
  std::optional<SheetSchema> new_schema_;
};

}  // namespace opengdd
