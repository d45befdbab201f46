#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

/// A multiset of words or values.
class TokenBag {
 public:
  TokenBag() = default;
  explicit TokenBag(std::vector<std::string> tokens) : tokens_(std::move(tokens)) { std::ranges::sort(tokens_); }

  bool empty() const { return tokens_.empty(); }
  std::size_t size() const { return tokens_.size(); }
  /// The Dice coefficient, from 0 to 1. It is 0 when either is empty.
  double similarity(const TokenBag& other) const {
    if (empty()) return 0;
    std::vector<std::string_view> shared;
    std::set_intersection(tokens_.begin(), tokens_.end(), other.tokens_.begin(), other.tokens_.end(),
                          std::back_inserter(shared));
    return static_cast<double>(2 * shared.size()) / static_cast<double>(size() + other.size());
  }

  bool operator==(const TokenBag& other) const { return tokens_ == other.tokens_; }
  bool operator<(const TokenBag& other) const { return tokens_ < other.tokens_; }

 private:
  std::vector<std::string> tokens_;
};

}  // namespace opengdd
