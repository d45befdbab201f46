#include "server/lsp/progress.hpp"

#include <utility>

namespace opengdd {

bool LoadProgress::may_start() {
  if (state_ != State::Idle || !client_.supports.progress) return state_ != State::Asking;
  state_ = State::Asking;
  token_ = "opengdd-" + std::to_string(++loads_);
  client_.request("window/workDoneProgress/create", {{"token", token_}}, [this, token = token_](const auto& result) {
    const bool is_in_time = state_ == State::Asking && token == token_;
    if (is_in_time) state_ = result ? State::Shown : State::Unshown;
    if (!result) return;
    report(token, {{"kind", "begin"}, {"title", "Reading the OpenGDD package"}});
    if (!is_in_time) report(token, {{"kind", "end"}});
  });
  return false;
}

void LoadProgress::stop_waiting() {
  if (state_ == State::Asking) state_ = State::Unshown;
}

void LoadProgress::finish() {
  if (std::exchange(state_, State::Idle) == State::Shown) report(token_, {{"kind", "end"}});
}

void LoadProgress::report(const std::string& token, lsp::Json value) const {
  client_.notify("$/progress", {{"token", token}, {"value", std::move(value)}});
}

}  // namespace opengdd
