#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

/// What something is made of, in order, so that two such lists can be laid side by side.
class Traits {
 public:
  Traits() = default;
  explicit Traits(std::vector<std::string> traits) : traits_(std::move(traits)) { std::ranges::sort(traits_); }

  bool empty() const { return traits_.empty(); }
  std::size_t size() const { return traits_.size(); }
  /// From 0 to 1: the share that the two have in common. Nothing is like what has no traits.
  double likeness(const Traits& other) const;

  bool operator==(const Traits& other) const { return traits_ == other.traits_; }
  bool operator<(const Traits& other) const { return traits_ < other.traits_; }

 private:
  std::vector<std::string> traits_;
};

/// Equal for two values that differ only in their layout and in the order of members.
std::string canonical_text(const Value& value);
/// Adds "<prefix>.<member>=<value>" for each number, text and so on inside `value`.
void add_leaves(const Value& value, const std::string& prefix, std::vector<std::string>& leaves);

}  // namespace opengdd
