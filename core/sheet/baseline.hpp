#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/sheet/history.hpp"
#include "core/sheet/origin.hpp"
#include "core/sheet/sheet.hpp"

namespace opengdd {

/// What one of our sheets said when it was last in step with the design: its origin, with the edits that it has brought
/// in since. It is the base of a three-way merge. Texts are as `stored_text` gives them.
class SheetBaseline {
 public:
  /// Whether the sheet's cell says this text. Nothing when the sheet has no such cell.
  using SheetSays =
      std::function<std::optional<bool>(const std::string& row, const std::string& column, const std::string& text)>;

  /// `ids` are those of the sheet's rows. The design, the layout and the sheet, which has an origin, must outlive this.
  SheetBaseline(const Design& design, const TableLayout& layout, const Sheet& sheet,
                const std::vector<std::string>& ids);

  /// Takes in the earlier imports of this sheet, less the last ones if the design shows that they were undone.
  void recall(ImportHistory history, const std::string& file, const SheetSays& says);

  bool has_row(const std::string& id) const;
  /// Nothing when it cannot be known: the row says nothing of its origin, and the design added or changed it since.
  std::optional<std::string> text_of(const std::string& id, const std::string& column) const;
  /// Whether the sheet had this row, and the design has not changed it since.
  bool is_unchanged(const TableRow& row) const;
  /// Whether this was the only edit of the last import, and the design has reverted it. That may have been an Undo, or
  /// a colleague who disagrees.
  bool was_taken_back(const ImportedValue& value) const;
  /// Whether an earlier import found this row deleted in the sheet, and kept it.
  bool was_kept(const std::string& id) const { return kept_rows_.contains(id); }

  /// The history with one more import.
  ImportHistory history_with(std::vector<ImportedValue> values, std::vector<std::string> kept_rows) const;

 private:
  /// A row's id and a column's name.
  using CellKey = std::pair<std::string, std::string>;
  /// For each cell, the first `before` and the last `after`.
  using NetEdits = std::map<CellKey, std::pair<std::string, std::string>>;

  NetEdits net_edits_of(const std::string& file) const;
  std::optional<std::string> earlier_file(const SheetSays& says) const;
  bool has_edit_outside(const NetEdits& edits, const SheetSays& says) const;
  bool is_undone(const PastImport& past, const NetEdits& edits) const;
  bool is_own(const PastImport& past) const { return past.origin == origin_.fingerprint && past.file == file_; }

  Design design_;
  const TableLayout& layout_;
  const SheetOrigin& origin_;
  /// By id, as `read_origin_cell` gives them.
  std::unordered_map<std::string, std::vector<std::string>> made_from_;
  /// The rows that say nothing of their origin, and that the design has added or changed since.
  std::set<std::string> unknown_rows_;
  std::vector<std::string> unmarked_rows_;
  std::set<std::string> kept_rows_;
  ImportHistory history_;
  std::string file_;
  NetEdits edits_;
  std::optional<ImportedValue> taken_back_;
};

}  // namespace opengdd
