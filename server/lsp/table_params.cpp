#include "server/lsp/table_params.hpp"

#include "core/model/rename/new_names.hpp"
#include "core/table/gesture.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void from_json(const lsp::Json& json, TableParams& params) {
  json.get_to<lsp::DocumentParams>(params);
  json.at("table").get_to(params.table);
}

TableLayout require_table(const View& view, const TableParams& params) {
  auto layout = find_table(view, params.table);
  if (!layout)
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed,
                             fmt::format("There is no table `{}`. The package has {}.", shortened(params.table),
                                         list_of(table_names(view), "and")));
  return std::move(*layout);
}

lsp::Json unless_gesture_refused(const std::function<lsp::Json()>& work) {
  try {
    return work();
  } catch (const GestureRefused& refusal) {
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, refusal.what());
  } catch (const RenameRefused& refusal) {
    throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, refusal.what());
  }
}

}  // namespace opengdd
