#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/table/table.hpp"
#include "protocol/message.hpp"
#include "protocol/params.hpp"

namespace opengdd {

// What the table requests have in common. See docs/table-requests.md.

/// `textDocument` is any file or folder of the package.
struct TableParams : lsp::DocumentParams {
  static constexpr wire::ByHand kWire{};
  std::string table;
};

void from_json(const lsp::Json& json, TableParams& params);

/// Nothing for a member that is missing or null.
template <typename Type>
std::optional<Type> optional_member(const lsp::Json& json, const char* name) {
  const auto member = json.find(name);
  return member == json.end() || member->is_null() ? std::nullopt : std::optional(member->template get<Type>());
}

/// Throws a ResponseError when there is no such table.
TableLayout require_table(const View& view, const TableParams& params);

/// Gives the client a refusal as the request's error.
lsp::Json unless_gesture_refused(const std::function<lsp::Json()>& work);

}  // namespace opengdd
