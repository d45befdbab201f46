#include "server/lsp/inbox.hpp"

#include <algorithm>

namespace opengdd {

void Inbox::fill() {
  for (lsp::Frame& frame : connection_.receive()) {
    lsp::Message message = lsp::parse_message(std::move(frame));
    const bool is_cancellation =
        message.kind == lsp::Message::Kind::Notification && message.method == "$/cancelRequest";
    if (!is_cancellation) {
      waiting_.push_back({std::move(message)});
    } else if (message.payload.contains("id")) {
      cancel(message.payload["id"]);
    }
  }
}

void Inbox::cancel(const lsp::Json& id) {
  // The request is usually just behind.
  const auto request = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const Waiting& each) {
    return each.message.kind == lsp::Message::Kind::Request && each.message.id == id;
  });
  if (request != waiting_.rend()) {
    request->is_cancelled = true;
  } else if (current_.id == id) {
    current_.is_cancelled = true;
  }
}

std::optional<lsp::Message> Inbox::take() {
  if (waiting_.empty()) return std::nullopt;
  Waiting first = std::move(waiting_.front());
  waiting_.pop_front();
  current_ = {first.message.id, first.is_cancelled};
  return std::move(first.message);
}

std::optional<lsp::Message> Inbox::take_response() {
  const auto found = std::ranges::find_if(
      waiting_, [](const Waiting& each) { return each.message.kind == lsp::Message::Kind::Response; });
  if (found == waiting_.end()) return std::nullopt;
  lsp::Message response = std::move(found->message);
  waiting_.erase(found);
  return response;
}

}  // namespace opengdd
