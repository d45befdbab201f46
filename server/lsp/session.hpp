#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "server/lsp/connection.hpp"
#include "server/workspace/file_system.hpp"

namespace opengdd {

/// One conversation with an editor, from `initialize` to `exit`. It has no thread, clock or system call of its
/// own: a host gives it turns.
class Session {
 public:
  Session(Connection connection, FileSystem& files);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  /// Handles all the messages that have arrived, in order. Diagnostics go out before each reply, and at the end.
  void handle_input();
  void disk_changed(const std::vector<std::string>& paths);
  /// Call every second or two. Looks for the changes on disk that no watch tells of.
  void poll();

  /// While this is true, a host that has nothing else to do calls `work_a_slice`.
  bool has_postponed_work() const;
  void work_a_slice();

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
