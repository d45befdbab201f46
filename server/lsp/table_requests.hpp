#pragma once

// The requests that the Table view is made of. See docs/table-requests.md.

#include "core/sheet/import.hpp"
#include "core/table/column_gestures.hpp"
#include "core/table/gesture_checks.hpp"
#include "core/table/table_spots.hpp"
#include "core/table/typing.hpp"
#include "server/lsp/requests.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<TableSpot> /*type*/) {
  return WIRE_OBJECT(TableSpot, table, row, column).named("Spot");
}

constexpr auto describe(wire::Of<TypedEntry> /*type*/) {
  return WIRE_OBJECT(TypedEntry, was | "The index of the old entry that this one continues.", cells).named("ListEntry");
}

constexpr auto describe(wire::Of<ImportedCell> /*type*/) {
  return WIRE_OBJECT(ImportedCell, column, old_text | named("old"), new_text | named("new"));
}

constexpr auto describe(wire::Of<ImportedRow> /*type*/) {
  return WIRE_OBJECT(ImportedRow, id, cells, fate | one_of("added|changed|deleted"));
}

namespace api {

struct TablesParams : DocumentParams {
  std::optional<lsp::Position> position;
  std::optional<std::string> sheet;
  WIRE(TablesParams, position | kOptional, sheet | kOptional).extends<DocumentParams>();
};

struct Tables {
  std::string uri;
  std::vector<std::string> tables;
  std::optional<TableSpot> at;
  std::size_t most_sheet_bytes = 0;
  WIRE(Tables, uri | "The package's folder.", tables,
       at | "Where the file or the name at the position shows, or where the sheet would go.", most_sheet_bytes);
};

struct TableParams : DocumentParams {
  std::string table;
  WIRE(TableParams, table).extends<DocumentParams>();
};

/// A revision of the ChangeLog, and a hash of the columns, which in a free-form collection follow from its records.
using Revision = std::pair<std::uint64_t, std::string>;

struct RowsParams : TableParams {
  std::optional<Revision> since;
  WIRE(RowsParams, since | kOptional).extends<TableParams>();
};

struct ColumnShape : ColumnForm {
  WIRE(ColumnShape, name, type | one_of("id|number|integer|text|boolean|link|list|grid|any|computed"),
       description | kOptional, options | kOptional, to | kOptional | "For a link.", is_many | kLenient,
       is_required | kOptional, is_percent | kOptional, formula | kOptional);
};

struct Column : ColumnShape {
  std::vector<Column> fields;
  bool is_text = false;
  WIRE(Column, fields | kOptional | "For a list.", is_text | kOptional | "For a computed column that gives no numbers.")
      .extends<ColumnShape>();
};

struct RecordCheck : CheckForm {
  WIRE(RecordCheck, name, formula);
};

struct CellMark {
  std::size_t column = 0;
  std::string_view severity;
  std::string_view message;
  WIRE(CellMark, column, message, severity | one_of("error|warning|advice")).named("Finding");
};

struct CellResult {
  std::size_t column = 0;
  std::string text;
  WIRE(CellResult, column, text);
};

struct Row {
  wire::NonEmpty<std::string> cells;
  std::vector<CellMark> findings;
  std::vector<CellResult> results;
  std::vector<CellResult> blanks;
  std::string formula;
  WIRE(Row, cells | "The text of each column. The first is the row's id.", findings | kOptional,
       results | kOptional | "What a pin, a formula or a default answer puts in a cell's place.",
       blanks | kOptional | "Why a formula has no result in a cell.",
       formula | kOptional | "For a key: the figure that fills its value.");
};

struct TableUpdate {
  Revision revision;
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<std::string> removed;
  std::vector<RecordCheck> checks;
  WIRE(TableUpdate, revision | "To hand back as `since`.",
       columns | kOptional | "Without them, this is only what has changed.", rows, removed | kOptional,
       checks | kOptional | "They come with the columns.");
};

struct FilterParams : TableParams {
  std::string filter;
  WIRE(FilterParams, filter).extends<TableParams>();
};

struct RowIds {
  std::vector<std::string> rows;
  WIRE(RowIds, rows);
};

struct CellParams : TableParams {
  std::string row;
  std::string column;
  WIRE(CellParams, row, column).extends<TableParams>();
};

struct Choice {
  std::string id;
  std::optional<std::string> name;
  WIRE(Choice, id, name | kOptional);
};

struct CellDetails {
  std::string text;
  std::optional<lsp::Location> location;
  std::vector<std::vector<std::string>> entries;
  std::map<std::string, std::vector<Choice>> records;
  WIRE(CellDetails, text, location, entries | "For a list: the text of each field of each entry.",
       records | "Those that the cell's links may lead to, by collection.");
};

struct TypeText : CellBlock {
  std::string text;
  WIRE(TypeText, rows, columns, text).named("type");
};

struct PasteText : TypeText {
  std::pair<std::size_t, std::size_t> selected;
  bool is_own_copy = false;
  bool adds_fields = false;
  WIRE(PasteText, selected | "Its height and width. The block runs on to the table's end.",
       is_own_copy | kOptional | "Whether it was copied from this table.",
       adds_fields | named("addFields") | kOptional | "Whether a new header makes a field.")
      .extends<TypeText>()
      .named("paste");
};

struct SetList {
  std::string row;
  std::string column;
  std::vector<TypedEntry> entries;
  WIRE(SetList, row, column, entries).named("list");
};

struct AddRow {
  std::string id;
  WIRE(AddRow, id).named("add");
};

struct RenameRow : AddRow {
  std::string row;
  WIRE(RenameRow, row).extends<AddRow>().named("rename");
};

struct DuplicateRows : RowIds {
  static constexpr auto kWire = RowIds::kWire.named("duplicate");
};

struct DeleteRows : RowIds {
  static constexpr auto kWire = RowIds::kWire.named("delete");
};

struct SetColumn : ColumnShape {
  WIRE(SetColumn, column | kOptional | "The one to change. Without it, one is added.",
       fill | kOptional | "What to type into its empty cells.")
      .extends<ColumnShape>()
      .named("column");
};

struct DeleteColumn {
  std::string column;
  WIRE(DeleteColumn, column).named("deleteColumn");
};

struct SetCheck : RecordCheck {
  WIRE(SetCheck, check | kOptional | "The one to change. Without it, one is added.")
      .extends<RecordCheck>()
      .named("check");
};

struct DeleteCheck {
  std::string check;
  WIRE(DeleteCheck, check).named("deleteCheck");
};

struct GestureParams : TableParams {
  std::variant<TypeText, PasteText, SetList, AddRow, RenameRow, DuplicateRows, DeleteRows, SetColumn, DeleteColumn,
               SetCheck, DeleteCheck>
      gesture;
  std::optional<decltype(SeenRows::rows)> seen;
  WIRE(GestureParams, gesture, seen | kOptional | "The text that the view showed, by row and column.")
      .extends<TableParams>();
};

struct GestureResult {
  lsp::WorkspaceEdit edit;
  std::optional<std::string> row;
  std::optional<std::string> column;
  std::vector<std::string> uses;
  std::vector<std::pair<std::string, std::string>> new_fields;
  WIRE(GestureResult, edit, row | kOptional | "The row that was added, or has a new id.",
       column | kOptional | "The column that was added or changed.",
       uses | "What refers to the rows or the column that are to be deleted.",
       new_fields | kOptional | "The name and shape of each field that a paste adds.");
};

struct NewCollection {
  std::string table;
  lsp::WorkspaceEdit edit;
  WIRE(NewCollection, table | "The id that its name gives.", edit);
};

/// Of the sheet to import, or of the file that an export is to replace. An empty `table` stands for every table.
struct SheetParams : TableParams {
  std::string bytes;
  std::string base64;
  std::string file;
  std::optional<std::string> history;
  bool prunes = false;
  bool adds_fields = false;
  WIRE(SheetParams, bytes | kOptional | "One character for each byte.", base64 | kOptional | "In place of `bytes`.",
       file | kOptional, history | kOptional, prunes | named("prune") | kOptional,
       adds_fields | named("addFields") | kOptional)
      .extends<TableParams>();
};

struct TableExportParams : SheetParams {
  std::string format;
  std::optional<std::vector<std::string>> rows;
  WIRE(TableExportParams, format | one_of("text|csv|tsv|xlsx"), rows | kOptional).extends<SheetParams>();
};

struct ExportedTable {
  std::string text;
  std::optional<std::string> loss;
  WIRE(ExportedTable, text | "A workbook is in base64.",
       loss | "Why writing over the file would lose edits that were never imported.");
};

struct Import : ImportPlan {
  lsp::WorkspaceEdit edit;
  std::string history_text;
  WIRE(Import, edit, rows, unchanged_rows | named("unchanged"),
       new_columns | "The headers that `addFields` makes fields of.", new_fields | "Each added field's name and shape.",
       mirrored_paths | "Other records, whose mirrored links follow.", notes, new_errors,
       history_text | named("history"));
};

inline constexpr PackageRequest<TablesParams, Tables> kTables{"opengdd/tables"};
inline constexpr PackageRequest<RowsParams, TableUpdate> kTableRows{"opengdd/table"};
inline constexpr PackageRequest<FilterParams, RowIds> kFilterTable{"opengdd/filterTable"};
inline constexpr PackageRequest<CellParams, CellDetails> kTableCell{"opengdd/tableCell"};
inline constexpr PackageRequest<GestureParams, GestureResult> kEditTable{"opengdd/editTable"};
inline constexpr PackageRequest<TableParams, NewCollection> kStartCollection{"opengdd/startCollection"};
inline constexpr PackageRequest<TableExportParams, ExportedTable> kExportTable{"opengdd/exportTable"};
inline constexpr PackageRequest<SheetParams, Import> kImportTable{"opengdd/importTable"};

inline constexpr std::tuple kTableMessages{kTables,    kTableRows,       kFilterTable, kTableCell,
                                           kEditTable, kStartCollection, kExportTable, kImportTable};

}  // namespace api
}  // namespace opengdd
