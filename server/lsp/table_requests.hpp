#pragma once

// The requests that the Table view is made of. See docs/table-requests.md.

#include "core/sheet/import.hpp"
#include "core/table/gesture_checks.hpp"
#include "core/table/table_spots.hpp"
#include "core/table/typing.hpp"
#include "server/lsp/requests.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<TableSpot> /*type*/) {
  return wire::object("Spot", wire::field("table", &TableSpot::table), wire::field("row", &TableSpot::row),
                      wire::field("column", &TableSpot::column));
}

constexpr auto describe(wire::Of<TypedEntry> /*type*/) {
  return wire::object("ListEntry",
                      wire::field("was", &TypedEntry::was, "The index of the old entry that this one continues."),
                      wire::field("cells", &TypedEntry::cells));
}

constexpr auto describe(wire::Of<ImportedCell> /*type*/) {
  return wire::object("ImportedCell", wire::field("column", &ImportedCell::column),
                      wire::field("old", &ImportedCell::old_text), wire::field("new", &ImportedCell::new_text));
}

constexpr auto describe(wire::Of<ImportedRow> /*type*/) {
  return wire::object("ImportedRow", wire::field("id", &ImportedRow::id), wire::field("cells", &ImportedRow::cells),
                      wire::field("fate", &ImportedRow::fate).one_of("added|changed|deleted"));
}

namespace api {

struct TablesParams : DocumentParams {
  std::optional<lsp::Position> position;
  std::optional<std::string> sheet;
  static constexpr auto kWire =
      DocumentParams::kWire.extended("TablesParams", optional_field("position", &TablesParams::position),
                                     optional_field("sheet", &TablesParams::sheet));
};

struct Tables {
  std::string uri;
  std::vector<std::string> tables;
  std::optional<TableSpot> at;
  std::size_t most_sheet_bytes = 0;
  static constexpr auto kWire =
      object("Tables", field("uri", &Tables::uri, "The package's folder."), field("tables", &Tables::tables),
             field("at", &Tables::at, "Where the file or the name at the position shows, or where the sheet would go."),
             field("mostSheetBytes", &Tables::most_sheet_bytes));
};

struct TableParams : DocumentParams {
  std::string table;
  static constexpr auto kWire = DocumentParams::kWire.extended("TableParams", field("table", &TableParams::table));
};

/// A revision of the ChangeLog, and a hash of the columns, which in a free-form collection follow from its records.
using Revision = std::pair<std::uint64_t, std::string>;

struct RowsParams : TableParams {
  std::optional<Revision> since;
  static constexpr auto kWire = TableParams::kWire.extended("RowsParams", optional_field("since", &RowsParams::since));
};

struct Column {
  std::string name;
  ColumnType type = ColumnType::Any;
  std::optional<std::string> description;
  std::vector<std::string> options;
  std::optional<std::string> to;
  std::optional<bool> is_many;
  std::vector<Column> fields;
  static constexpr auto kWire =
      object("Column", field("name", &Column::name),
             field("type", &Column::type).one_of("id|number|integer|text|boolean|link|list|grid|any|computed"),
             optional_field("description", &Column::description), optional_field("options", &Column::options),
             optional_field("to", &Column::to, "For a link."), optional_field("isMany", &Column::is_many),
             optional_field("fields", &Column::fields, "For a list."));
};

struct CellMark {
  std::size_t column = 0;
  std::string_view severity;
  std::string_view message;
  static constexpr auto kWire =
      object("Finding", field("column", &CellMark::column), field("message", &CellMark::message),
             field("severity", &CellMark::severity).one_of("error|warning|advice"));
};

struct CellResult {
  std::size_t column = 0;
  std::string text;
  static constexpr auto kWire =
      object("CellResult", field("column", &CellResult::column), field("text", &CellResult::text));
};

struct Row {
  wire::NonEmpty<std::string> cells;
  std::vector<CellMark> findings;
  std::vector<CellResult> results;
  static constexpr auto kWire = object(
      "Row", field("cells", &Row::cells, "The text of each column. The first is the row's id."),
      optional_field("findings", &Row::findings),
      optional_field("results", &Row::results, "What a pin, a formula or a default answer puts in a cell's place."));
};

struct TableUpdate {
  Revision revision;
  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<std::string> removed;
  static constexpr auto kWire =
      object("TableUpdate", field("revision", &TableUpdate::revision, "To hand back as `since`."),
             optional_field("columns", &TableUpdate::columns, "Without them, this is only what has changed."),
             field("rows", &TableUpdate::rows), optional_field("removed", &TableUpdate::removed));
};

struct FilterParams : TableParams {
  std::string filter;
  static constexpr auto kWire = TableParams::kWire.extended("FilterParams", field("filter", &FilterParams::filter));
};

struct RowIds {
  std::vector<std::string> rows;
  static constexpr auto kWire = object("RowIds", field("rows", &RowIds::rows));
};

struct CellParams : TableParams {
  std::string row;
  std::string column;
  static constexpr auto kWire =
      TableParams::kWire.extended("CellParams", field("row", &CellParams::row), field("column", &CellParams::column));
};

struct Choice {
  std::string id;
  std::optional<std::string> name;
  static constexpr auto kWire = object("Choice", field("id", &Choice::id), optional_field("name", &Choice::name));
};

struct CellDetails {
  std::string text;
  std::optional<lsp::Location> location;
  std::vector<std::vector<std::string>> entries;
  std::map<std::string, std::vector<Choice>> records;
  static constexpr auto kWire =
      object("CellDetails", field("text", &CellDetails::text), field("location", &CellDetails::location),
             field("entries", &CellDetails::entries, "For a list: the text of each field of each entry."),
             field("records", &CellDetails::records, "Those that the cell's links may lead to, by collection."));
};

struct TypeText : CellBlock {
  std::string text;
  static constexpr auto kWire = object("type", field("rows", &TypeText::rows), field("columns", &TypeText::columns),
                                       field("text", &TypeText::text));
};

struct PasteText : TypeText {
  std::pair<std::size_t, std::size_t> selected;
  static constexpr auto kWire = TypeText::kWire.extended(
      "paste", field("selected", &PasteText::selected, "Its height and width. The block runs on to the table's end."));
};

struct SetList {
  std::string row;
  std::string column;
  std::vector<TypedEntry> entries;
  static constexpr auto kWire = object("list", field("row", &SetList::row), field("column", &SetList::column),
                                       field("entries", &SetList::entries));
};

struct AddRow {
  std::string id;
  static constexpr auto kWire = object("add", field("id", &AddRow::id));
};

struct RenameRow : AddRow {
  std::string row;
  static constexpr auto kWire = AddRow::kWire.extended("rename", field("row", &RenameRow::row));
};

struct DuplicateRows : RowIds {
  static constexpr auto kWire = RowIds::kWire.extended("duplicate");
};

struct DeleteRows : RowIds {
  static constexpr auto kWire = RowIds::kWire.extended("delete");
};

struct GestureParams : TableParams {
  std::variant<TypeText, PasteText, SetList, AddRow, RenameRow, DuplicateRows, DeleteRows> gesture;
  std::optional<decltype(SeenRows::rows)> seen;
  static constexpr auto kWire = TableParams::kWire.extended(
      "GestureParams", field("gesture", &GestureParams::gesture),
      optional_field("seen", &GestureParams::seen, "The text that the view showed, by row and column."));
};

struct GestureResult {
  lsp::WorkspaceEdit edit;
  std::optional<std::string> row;
  std::vector<std::string> uses;
  static constexpr auto kWire =
      object("GestureResult", field("edit", &GestureResult::edit),
             optional_field("row", &GestureResult::row, "The row that was added, or has a new id."),
             optional_field("uses", &GestureResult::uses, "What refers to the rows that are to be deleted."));
};

/// Of the sheet to import, or of the file that an export is to replace.
struct SheetParams : TableParams {
  std::string bytes;
  std::string file;
  std::optional<std::string> history;
  bool prunes = false;
  static constexpr auto kWire = TableParams::kWire.extended(
      "SheetParams", optional_field("bytes", &SheetParams::bytes, "One character for each byte."),
      optional_field("file", &SheetParams::file), optional_field("history", &SheetParams::history),
      optional_field("prune", &SheetParams::prunes));
};

struct TableExportParams : SheetParams {
  std::string format;
  std::optional<std::vector<std::string>> rows;
  static constexpr auto kWire = SheetParams::kWire.extended(
      "TableExportParams", field("format", &TableExportParams::format).one_of("text|csv|tsv"),
      optional_field("rows", &TableExportParams::rows));
};

struct ExportedTable {
  std::string text;
  std::optional<std::string> loss;
  static constexpr auto kWire = object(
      "ExportedTable", field("text", &ExportedTable::text),
      field("loss", &ExportedTable::loss, "Why writing over the file would lose edits that were never imported."));
};

struct Import : ImportPlan {
  lsp::WorkspaceEdit edit;
  std::string history_text;
  static constexpr auto kWire = object(
      "Import", field("edit", &Import::edit), field("rows", &Import::rows), field("unchanged", &Import::unchanged_rows),
      field("newFields", &Import::new_fields, "For a new collection: each field's name and shape."),
      field("mirroredPaths", &Import::mirrored_paths, "Other records, whose mirrored links follow."),
      field("notes", &Import::notes), field("newErrors", &Import::new_errors), field("history", &Import::history_text));
};

inline constexpr PackageRequest<TablesParams, Tables> kTables{"opengdd/tables"};
inline constexpr PackageRequest<RowsParams, TableUpdate> kTableRows{"opengdd/table"};
inline constexpr PackageRequest<FilterParams, RowIds> kFilterTable{"opengdd/filterTable"};
inline constexpr PackageRequest<CellParams, CellDetails> kTableCell{"opengdd/tableCell"};
inline constexpr PackageRequest<GestureParams, GestureResult> kEditTable{"opengdd/editTable"};
inline constexpr PackageRequest<TableExportParams, ExportedTable> kExportTable{"opengdd/exportTable"};
inline constexpr PackageRequest<SheetParams, Import> kImportTable{"opengdd/importTable"};

inline constexpr std::tuple kTableMessages{kTables,    kTableRows,   kFilterTable, kTableCell,
                                           kEditTable, kExportTable, kImportTable};

}  // namespace api
}  // namespace opengdd
