#pragma once

#include <deque>
#include <numeric>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "core/balance/enclosure.hpp"
#include "core/model/numbers.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// A quantity that the solver may move.
struct Unknown {
  Quantity quantity;
  Range domain;
  /// Those that read it.
  std::vector<std::size_t> constraints;
  /// See counts.hpp.
  bool is_count = false;
  bool may_be_count = false;
};

/// One thing that must hold: a requirement in one scenario, or a follower's range.
struct Constraint {
  /// Its variables index `unknowns`, which index the system's.
  Condition condition;
  std::vector<std::size_t> unknowns;
  /// The index of the one that it comes from.
  std::size_t requirement = 0;
  /// Equal for sides that are the same arithmetic, in whatever constraint.
  std::pair<std::size_t, std::size_t> sides;
};

/// Requirements as arithmetic over the numbers that may move.
struct System {
  std::vector<Unknown> unknowns;
  std::vector<Constraint> constraints;

  /// These constraints alone, with the unknowns that they read.
  System part(const std::vector<std::size_t>& chosen) const;
  /// The constraints, in groups that share no unknown.
  std::vector<std::vector<std::size_t>> independent_groups() const;
  std::set<std::size_t> requirements() const;
  Box box() const;
  /// The written numbers, moved into their ranges. One with no guess starts in the middle.
  Point start() const;
};

/// The numbers of a constraint's own variables.
template <typename Item>
std::vector<Item> picked_for(const Constraint& constraint, const std::vector<Item>& all) {
  std::vector<Item> own;
  own.reserve(constraint.unknowns.size());
  for (const std::size_t unknown : constraint.unknowns) own.push_back(all[unknown]);
  return own;
}

/// Counts steps of arithmetic, never time, so that an answer is the same on every machine.
class Work {
 public:
  Work(std::size_t steps, const Cancellation& cancellation) : left_(steps), cancellation_(cancellation) {}

  bool is_spent() const { return left_ == 0; }
  void spend(std::size_t steps);

 private:
  std::size_t left_;
  const Cancellation& cancellation_;
};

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
