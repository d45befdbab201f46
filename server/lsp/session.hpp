#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/framing.hpp"
#include "server/lsp/client.hpp"
#include "server/platform/watcher.hpp"

namespace opengdd {

/// One conversation with an editor, from `initialize` to `exit`. It has no loop or timer of its own.
class Session {
 public:
  Session(Client::Output output, Watcher& watcher);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Handles all the messages that have arrived, in order. Diagnostics go out before each reply, and at the end.
  void handle(std::vector<lsp::Frame> frames);
  void disk_changed(const std::vector<std::string>& paths);
  /// Looks for the changes on disk that the watcher cannot hear.
  void poll();

  /// Set once the editor has said `exit`.
  std::optional<int> exit_code() const;
  /// The exit code for an end that came without `exit`.
  int abrupt_exit_code() const;
  std::optional<std::int64_t> editor_process() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace opengdd
