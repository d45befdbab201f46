#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/sheet/columns.hpp"
#include "core/sheet/schema.hpp"
#include "core/table/cell_reader.hpp"

namespace opengdd {

/// A sheet with a row for each drop or level, whose id is repeated or left blank. Some of its columns are the fields of
/// a list's entries. They are folded into one column, which holds each record's list as JSON.
class EntryRows {
 public:
  /// With a schema, the sheet's unknown columns must be the fields of a list that it has no column for. Without one,
  /// most ids must have several rows, and the list's columns are those that differ among them.
  static std::optional<EntryRows> find(const View& view, const TableLayout& layout, const Sheet& sheet,
                                       const SheetColumns& columns);

  /// Nothing unless it is a column of a list that the schema declares.
  std::optional<ColumnType> type_of(std::size_t column) const;
  /// Leaves one row for each id. Fails where the rows of one id disagree in a column that is not the list's, and
  /// that is or will be a field.
  Result<> fold(Sheet& sheet, SheetColumns& columns, bool adds_fields);
  /// The column of the folded sheet that holds the lists.
  std::size_t column() const { return columns_.front(); }
  /// Null until `infer_list`, unless the schema declares it.
  const FieldSpec* list() const { return list_ ? &*list_ : nullptr; }
  /// Returns its notes.
  Result<std::vector<std::string>> infer_list(FieldInference& inference, const Sheet& folded);
  void add_list_to(SheetSchema& schema) const;
  /// The cell for a row of the folded sheet. What the sheet has no column for is kept from the entries of `old`.
  Result<std::string> list_of_row(std::size_t row, const Value& old, CellReader& reader) const;

 private:
  /// Unless they `may_be_few`, the matched columns must be most of the list's fields, with all the required ones.
  void take_if_better(const FieldSpec& list, const SheetColumns& matched, bool may_be_few);
  bool match_list(const View& view, const TableLayout& layout, const Sheet& sheet, const SheetColumns& columns);
  void find_varying_columns(const Sheet& sheet, const SheetColumns& columns);
  Result<Datum> entry_of_row(const SheetRow& row, CellReader& reader) const;

  /// As it was before it was folded.
  Sheet sheet_;
  std::vector<std::vector<std::size_t>> groups_;
  std::vector<std::size_t> columns_;
  /// For each of `columns_`, its index among the list's fields.
  std::vector<std::size_t> fields_;
  std::optional<FieldSpec> list_;
  /// Of an inferred list's fields.
  std::map<std::string, std::string> descriptions_;
};

}  // namespace opengdd
