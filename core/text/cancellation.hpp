#pragma once

#include <functional>

namespace opengdd {

/// Long work calls this between its steps. It throws to abandon the work, so nothing may be left half changed there.
class Cancellation {
 public:
  Cancellation() = default;
  explicit Cancellation(std::function<void()> poll) : poll_(std::move(poll)) {}

  void poll() const {
    if (poll_) poll_();
  }

 private:
  std::function<void()> poll_;
};

}  // namespace opengdd
