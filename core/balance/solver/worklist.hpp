#pragma once

#include <deque>
#include <numeric>
#include <span>
#include <vector>

namespace opengdd {

/// A queue of constraints that holds each at most once, and starts with all of them.
class Worklist {
 public:
  explicit Worklist(std::size_t count) : queue_(count), is_queued_(count, true) {
    std::iota(queue_.begin(), queue_.end(), 0);
  }

  bool is_empty() const { return queue_.empty(); }

  std::size_t take() {
    const std::size_t index = queue_.front();
    queue_.pop_front();
    is_queued_[index] = false;
    return index;
  }

  void add(std::span<const std::size_t> indices) {
    for (const std::size_t index : indices) {
      if (!is_queued_[index]) queue_.push_back(index);
      is_queued_[index] = true;
    }
  }

 private:
  std::deque<std::size_t> queue_;
  std::vector<bool> is_queued_;
};

}  // namespace opengdd
