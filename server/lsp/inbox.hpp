#pragma once

#include <deque>

#include "protocol/message.hpp"
#include "protocol/structures.hpp"
#include "server/lsp/connection.hpp"

namespace opengdd {

/// The messages that wait for their turn, and which of the requests among them are cancelled.
class Inbox {
 public:
  explicit Inbox(const Connection& connection) : connection_(connection) {}

  /// Takes in what has arrived.
  void fill();

  std::optional<lsp::Message> take();
  /// Out of turn.
  std::optional<lsp::Message> take_response();
  /// For the request that was taken last.
  bool is_current_cancelled() const { return current_.is_cancelled; }

 private:
  struct Waiting {
    lsp::Message message;
    bool is_cancelled = false;
  };
  struct Current {
    lsp::Json id;
    bool is_cancelled = false;
  };

  void cancel(const lsp::Json& id);

  const Connection& connection_;
  std::deque<Waiting> waiting_;
  Current current_;
};

}  // namespace opengdd
