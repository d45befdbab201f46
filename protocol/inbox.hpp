#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "protocol/message.hpp"

namespace lsp {

/// The messages that wait for their turn, and which of the requests among them are cancelled.
class Inbox {
 public:
  /// `receive` never waits. A cancellation is a notification with that method, and has the request's id in that member.
  Inbox(std::function<std::vector<Frame>()> receive, std::string cancel_method, std::string id_member)
      : receive_(std::move(receive)), cancel_method_(std::move(cancel_method)), id_member_(std::move(id_member)) {}

  /// Takes in what has arrived.
  void fill();

  std::optional<Message> take();
  /// Out of turn.
  std::optional<Message> take_response();
  /// For the request that was taken last.
  bool is_current_cancelled() const { return current_.is_cancelled; }

 private:
  struct Waiting {
    Message message;
    bool is_cancelled = false;
  };
  struct Current {
    Json id;
    bool is_cancelled = false;
  };

  void cancel(const Json& id);

  std::function<std::vector<Frame>()> receive_;
  std::string cancel_method_;
  std::string id_member_;
  std::deque<Waiting> waiting_;
  Current current_;
};

}  // namespace lsp
