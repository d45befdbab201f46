#include "core/sheet/pasting.hpp"
#include "core/table/row_gestures.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_requests.hpp"
#include "server/operations/tables.hpp"

namespace opengdd {
namespace {

/// Gives the edit for each kind of gesture in a table.
struct GestureEditor {
  const Documents& documents;
  PackageFolder& folder;
  const api::GestureParams& params;
  Design design = folder.package();
  TableLayout layout = or_error(table_named(design, params.table));
  std::string table = layout.name();

  api::GestureResult operator()(const api::TypeText& typed) const {
    return with_values(type_into(design, layout, typed, typed.text));
  }
  api::GestureResult operator()(const api::PasteText& paste) const {
    return with_values(paste_into(
        design, layout, {paste.text, {paste.rows, paste.columns}, paste.selected.first, paste.selected.second}));
  }
  api::GestureResult operator()(const api::SetList& list) const {
    return with_values(set_entries(design, layout, list.row, list.column, list.entries));
  }
  api::GestureResult operator()(const api::AddRow& added) const { return with_row(add_row(design, layout, added.id)); }
  api::GestureResult operator()(const api::RenameRow& renamed) const {
    return with_row(rename_row(folder.package(), layout, renamed.row, renamed.id));
  }
  api::GestureResult operator()(const api::DuplicateRows& copied) const {
    return with_row(duplicate_rows(design, layout, copied.rows));
  }
  api::GestureResult operator()(const api::DeleteRows& deleted) const {
    return with_row(delete_rows(design, layout, deleted.rows));
  }

  lsp::WorkspaceEdit edit_of(const Change& change) const {
    // A paste with ids may reach any row.
    const bool is_paste = std::holds_alternative<api::PasteText>(params.gesture);
    if (params.seen) or_error(check_against_seen(folder.package(), table, change, {*params.seen, is_paste}));
    return documents.workspace_edit(folder, change);
  }
  api::GestureResult with_values(Result<Change> made) const {
    const Change change = or_error(std::move(made));
    api::GestureResult result{edit_of(change)};
    or_error(check_written_values(folder.package(), table, change));
    return result;
  }
  api::GestureResult with_row(Result<RowChange> made) const {
    const auto [change, row, uses] = or_error(std::move(made));
    return {edit_of(change), row, uses};
  }
};

}  // namespace

void add_table_edits(const Services& services, lsp::Json& /*capabilities*/) {
  services.on(api::kEditTable, [&](const Target& target, const api::GestureParams& params) {
    return std::visit(GestureEditor{services.documents, target.folder, params}, params.gesture);
  });
}

}  // namespace opengdd
