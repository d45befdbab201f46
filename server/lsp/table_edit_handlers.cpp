#include "core/sheet/pasting.hpp"
#include "core/table/gesture_checks.hpp"
#include "core/table/row_gestures.hpp"
#include "core/table/typing.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/table_params.hpp"

namespace opengdd {

// The requests that give the edit for a gesture in a table.
namespace {

/// Each kind has only some of these.
struct GestureParams : TableParams {
  std::string kind;
  CellBlock block;
  std::string row;
  std::string column;
  std::string id;
  std::string text;
  std::vector<TypedEntry> entries;
  std::pair<std::size_t, std::size_t> selected{1, 1};
  std::optional<SeenRows> seen;
};

void from_json(const lsp::Json& json, GestureParams& params) {
  json.get_to<TableParams>(params);
  const lsp::Json& gesture = json.at("gesture");
  gesture.at("kind").get_to(params.kind);
  const auto read = [&](const char* name, auto& member, std::initializer_list<std::string_view> kinds) {
    if (is_one_of(params.kind, kinds)) gesture.at(name).get_to(member);
  };
  read("rows", params.block.rows, {"type", "paste", "duplicate", "delete"});
  read("columns", params.block.columns, {"type", "paste"});
  read("text", params.text, {"type", "paste"});
  read("selected", params.selected, {"paste"});
  read("row", params.row, {"list", "rename"});
  read("column", params.column, {"list"});
  read("id", params.id, {"add", "rename"});
  // A paste with ids may reach any row.
  if (auto rows = optional_member<decltype(SeenRows::rows)>(json, "seen"))
    params.seen = SeenRows{std::move(*rows), params.kind == "paste"};
  if (params.kind != "list") return;
  for (const lsp::Json& entry : gesture.at("entries"))
    params.entries.push_back(
        {optional_member<std::size_t>(entry, "was"), entry.at("cells").get<std::vector<std::string>>()});
}

lsp::Json answer_gesture(const Documents& documents, PackageFolder& folder, const GestureParams& params) {
  const Design design = folder.package();
  const TableLayout layout = require_table(design, params);
  const std::string table = layout.name();
  const auto with_edit = [&](const Change& change) {
    if (params.seen) or_refuse(check_against_seen(folder.package(), table, change, *params.seen));
    lsp::Json answer;
    answer["edit"] = documents.workspace_edit(folder, change);
    return answer;
  };
  const auto with_values = [&](const Change& change) {
    lsp::Json answer = with_edit(change);
    or_refuse(check_written_values(folder.package(), table, change));
    return answer;
  };
  const auto with_row = [&](const RowChange& made) {
    lsp::Json answer = with_edit(made.change);
    answer["row"] = made.row;
    return answer;
  };
  const std::string& kind = params.kind;
  if (kind == "type") return with_values(type_into(design, layout, params.block, params.text));
  if (kind == "paste")
    return with_values(
        paste_into(design, layout, {params.text, params.block, params.selected.first, params.selected.second}));
  if (kind == "list") return with_values(set_entries(design, layout, params.row, params.column, params.entries));
  if (kind == "add") return with_row(add_row(design, layout, params.id));
  if (kind == "duplicate") return with_row(duplicate_rows(design, layout, params.block.rows));
  if (kind == "rename") return with_row(rename_row(folder.package(), layout, params.row, params.id));
  if (kind != "delete")
    throw lsp::ResponseError(lsp::ErrorCode::InvalidParams, fmt::format("There is no gesture `{}`.", shortened(kind)));
  const RowDeletion deletion = delete_rows(design, layout, params.block.rows);
  lsp::Json answer = with_edit(deletion.change);
  answer["uses"] = deletion.uses;
  return answer;
}

}  // namespace

void add_table_edits(const Services& services, lsp::Json& /*capabilities*/) {
  services.on_file_request<GestureParams>("opengdd/editTable", [&](const Target& target, const GestureParams& params) {
    return unless_gesture_refused([&] { return answer_gesture(services.documents, target.folder, params); });
  });
}

}  // namespace opengdd
