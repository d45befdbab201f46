#include "core/balance/following.hpp"
#include "core/sheet/inference.hpp"
#include "core/sheet/pasting.hpp"
#include "core/table/row_gestures.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_requests.hpp"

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
    return with_values({or_error(type_into(design, layout, typed, typed.text))});
  }
  api::GestureResult operator()(const api::PasteText& paste) const {
    return with_values(or_error(paste_into(design, layout,
                                           {paste.text,
                                            {paste.rows, paste.columns},
                                            paste.selected.first,
                                            paste.selected.second,
                                            paste.is_own_copy,
                                            paste.adds_fields})));
  }
  api::GestureResult operator()(const api::SetList& list) const {
    return with_values({or_error(set_entries(design, layout, list.row, list.column, list.entries))});
  }
  api::GestureResult operator()(const api::AddRow& added) const { return result_of(add_row(design, layout, added.id)); }
  api::GestureResult operator()(const api::RenameRow& renamed) const {
    return result_of(rename_row(folder.package(), layout, renamed.row, renamed.id));
  }
  api::GestureResult operator()(const api::DuplicateRows& copied) const {
    return result_of(duplicate_rows(design, layout, copied.rows));
  }
  api::GestureResult operator()(const api::DeleteRows& deleted) const {
    return result_of(delete_rows(design, layout, deleted.rows));
  }
  api::GestureResult operator()(const api::SetColumn& form) const {
    return result_of(lacks_schema_for(layout, form) ? set_column_with_new_schema(form)
                                                    : set_column(folder.package(), table, form));
  }
  api::GestureResult operator()(const api::DeleteColumn& deleted) const {
    return result_of(delete_column(folder.package(), table, deleted.column));
  }
  api::GestureResult operator()(const api::SetCheck& form) const {
    return {edit_of(or_error(set_check(folder.package(), table, form)))};
  }
  api::GestureResult operator()(const api::DeleteCheck& deleted) const {
    return {edit_of(or_error(delete_check(design, layout, deleted.check)))};
  }

  Result<GestureChange> set_column_with_new_schema(const ColumnForm& form) const {
    Editor editor(design);
    const auto schema = write_inferred_schema(editor, {layout.collection});
    if (!schema)
      return Failure{
          fmt::format("That takes a schema, and a record of `{}` holds what none can describe: "
                      "`true`, `false`, a nested object, or values of several kinds in one field.",
                      table)};
    Draft draft(folder.package());
    draft.make(*schema);
    auto made = set_column(folder.package(), table, form);
    if (made) made->change = or_error(draft.finish_with(made->change));
    return made;
  }
  lsp::WorkspaceEdit edit_of(const Change& change) const {
    // A paste with ids may reach any row.
    const bool is_paste = std::holds_alternative<api::PasteText>(params.gesture);
    if (params.seen) or_error(check_against_seen(folder.package(), table, change, {*params.seen, is_paste}));
    // A column's change has its followers already, and a rename has none.
    const bool is_complete = std::holds_alternative<api::SetColumn>(params.gesture) ||
                             std::holds_alternative<api::RenameRow>(params.gesture);
    return documents.workspace_edit(folder, is_complete ? change : or_error(with_followers(folder.package(), change)));
  }
  api::GestureResult with_values(const GestureChange& made) const {
    api::GestureResult result = result_of(made);
    or_error(check_written_values(folder.package(), table, made.change));
    return result;
  }
  api::GestureResult result_of(Result<GestureChange> made) const {
    const auto [change, row, column, uses, new_fields] = or_error(std::move(made));
    return {edit_of(change), row, column, uses, new_fields};
  }
};

}  // namespace

void add_table_edits(const Services& services, lsp::Json& /*capabilities*/) {
  services.on(api::kEditTable, [&](const Target& target, const api::GestureParams& params) {
    return std::visit(GestureEditor{services.documents, target.folder, params}, params.gesture);
  });
  services.on(api::kStartCollection, [&](const Target& target, const api::TableParams& params) {
    const std::string id = or_error(id_for_new_collection(target.package(), params.table));
    return api::NewCollection{
        id, services.documents.workspace_edit(target.folder, or_error(start_collection(target.package(), id)))};
  });
}

}  // namespace opengdd
