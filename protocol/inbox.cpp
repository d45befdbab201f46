#include "protocol/inbox.hpp"

#include <algorithm>

namespace lsp {

void Inbox::fill() {
  for (Frame& frame : receive_()) {
    Message message = parse_message(std::move(frame));
    const bool is_cancellation = message.kind == Message::Kind::Notification && message.method == cancel_method_;
    if (!is_cancellation) {
      waiting_.push_back({std::move(message)});
    } else if (message.payload.contains(id_member_)) {
      cancel(message.payload[id_member_]);
    }
  }
}

void Inbox::cancel(const Json& id) {
  // The request is usually just behind.
  const auto request = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const Waiting& each) {
    return each.message.kind == Message::Kind::Request && each.message.id == id;
  });
  if (request != waiting_.rend()) {
    request->is_cancelled = true;
  } else if (current_.id == id) {
    current_.is_cancelled = true;
  }
}

std::optional<Message> Inbox::take() {
  if (waiting_.empty()) return std::nullopt;
  Waiting first = std::move(waiting_.front());
  waiting_.pop_front();
  current_ = {first.message.id, first.is_cancelled};
  return std::move(first.message);
}

std::optional<Message> Inbox::take_response() {
  const auto found =
      std::ranges::find_if(waiting_, [](const Waiting& each) { return each.message.kind == Message::Kind::Response; });
  if (found == waiting_.end()) return std::nullopt;
  Message response = std::move(found->message);
  waiting_.erase(found);
  return response;
}

}  // namespace lsp
