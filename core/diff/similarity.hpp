#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/model/value.hpp"

namespace opengdd {

/// A multiset of words or values.
class TokenBag {
 public:
  TokenBag() = default;
  explicit TokenBag(std::vector<std::string> tokens) : tokens_(std::move(tokens)) { std::ranges::sort(tokens_); }

  bool empty() const { return tokens_.empty(); }
  std::size_t size() const { return tokens_.size(); }
  /// The Dice coefficient, from 0 to 1. It is 0 when either is empty.
  double similarity(const TokenBag& other) const;

  bool operator==(const TokenBag& other) const { return tokens_ == other.tokens_; }
  bool operator<(const TokenBag& other) const { return tokens_ < other.tokens_; }

 private:
  std::vector<std::string> tokens_;
};

/// Equal for two values that differ only in their layout, their notes and in the order of members.
std::string canonical_text(const Value& value);
/// Adds "<prefix>.<member>=<value>" for each number, text and so on inside `value`.
void add_leaves(const Value& value, const std::string& prefix, std::vector<std::string>& leaves);

}  // namespace opengdd
