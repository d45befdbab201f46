#pragma once

#include <iterator>
#include <random>
#include <string>

namespace opengdd::testing {

/// Decisions read from bytes, so that a seeded test and a fuzzer can drive the same code.
/// Once the bytes are spent, every decision is the first.
class Choices {
 public:
  explicit Choices(std::string bytes) : bytes_(std::move(bytes)) {}

  static Choices seeded(unsigned seed, std::size_t byte_count) {
    std::mt19937 random(seed);
    std::string bytes(byte_count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return Choices(std::move(bytes));
  }

  bool is_spent() const { return used_ == bytes_.size(); }

  /// `count` is not zero.
  std::size_t below(std::size_t count) {
    std::size_t number = 0;
    for (std::size_t range = 1; range < count && !is_spent(); range <<= 8U) {
      number += range * static_cast<unsigned char>(bytes_[used_++]);
    }
    return number % count;
  }

  template <typename Range>
  const auto& among(const Range& items) {
    return *std::next(std::begin(items), static_cast<std::ptrdiff_t>(below(std::size(items))));
  }

 private:
  std::string bytes_;
  std::size_t used_ = 0;
};

}  // namespace opengdd::testing
