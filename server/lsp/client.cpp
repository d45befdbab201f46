#include "server/lsp/client.hpp"

#include "protocol/message.hpp"

namespace opengdd {

void Client::notify(std::string_view method, lsp::Json params) const {
  send(lsp::notification_text(method, std::move(params)));
}

void Client::request(std::string_view method, lsp::Json params, OnResult on_result) {
  const std::int64_t id = ++last_id_;
  if (on_result) awaited_[id] = std::move(on_result);
  send(lsp::request_text(id, method, std::move(params)));
}

void Client::handle_response(const lsp::Message& response) {
  if (!response.id.is_number_integer()) return;
  if (const auto awaited = awaited_.extract(response.id.get<std::int64_t>())) {
    awaited.mapped()(response.is_refusal ? std::nullopt : std::optional<lsp::Json>(std::in_place, response.payload));
  }
}

}  // namespace opengdd
