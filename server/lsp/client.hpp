#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "protocol/initialize.hpp"
#include "protocol/structures.hpp"

namespace opengdd {

/// The editor, as something to send to.
class Client {
 public:
  /// Takes whole framed messages, from any thread.
  using Output = std::function<void(std::string)>;
  using OnResult = std::function<void(const lsp::Json&)>;

  explicit Client(Output output) : output_(std::move(output)) {}

  void send(std::string framed) const { output_(std::move(framed)); }
  void notify(std::string_view method, lsp::Json params) const;
  /// `on_result` gets null when the client answers with an error. A request without one may come from any thread.
  void request(std::string_view method, lsp::Json params, OnResult on_result = nullptr);
  void handle_response(const lsp::Json& id, const lsp::Json& result);

  lsp::ClientCapabilities supports;
  std::string name;

 private:
  Output output_;
  std::atomic<std::int64_t> last_id_ = 0;
  std::map<std::int64_t, OnResult> awaited_;
};

}  // namespace opengdd
