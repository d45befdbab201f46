#pragma once

#include <functional>
#include <map>

#include "protocol/initialize.hpp"
#include "protocol/message.hpp"
#include "server/lsp/connection.hpp"

namespace opengdd {

/// The editor, as something to send to.
class Client {
 public:
  /// Gets nothing when the client answers with an error.
  using OnResult = std::function<void(const std::optional<lsp::Json>&)>;

  explicit Client(const Connection& connection) : connection_(connection) {}

  void send(const std::string& framed) const { connection_.send(framed); }
  void notify(std::string_view method, lsp::Json params) const;
  template <typename Params>
  void notify(wire::Notification<Params> notification, const Params& params) const {
    notify(notification.method, wire::write(params));
  }
  void request(std::string_view method, lsp::Json params, OnResult on_result = nullptr);
  void handle_response(const lsp::Message& response);
  void log(LogLevel level, std::string_view message) const { connection_.log(level, message); }

  lsp::ClientCapabilities supports;

 private:
  const Connection& connection_;
  std::int64_t last_id_ = 0;
  std::map<std::int64_t, OnResult> awaited_;
};

}  // namespace opengdd
