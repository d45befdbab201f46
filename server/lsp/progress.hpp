#pragma once

#include "server/lsp/client.hpp"

namespace opengdd {

/// Shows in the editor that a package is being read. Nothing can be heard during a load, so the load waits until
/// the editor has said whether it will show this.
class LoadProgress {
 public:
  explicit LoadProgress(Client& client) : client_(client) {}

  /// Call before each load. Asks the editor if need be, and is false until it has answered.
  bool may_start();
  /// For an editor that does not answer.
  void stop_waiting();
  /// Call after each update.
  void finish();

 private:
  enum class State : std::uint8_t { Idle, Asking, Shown, Unshown };

  void report(const std::string& token, lsp::Json value) const;

  Client& client_;
  State state_ = State::Idle;
  std::size_t loads_ = 0;
  std::string token_;
};

}  // namespace opengdd
