#pragma once

#include <cstdint>
#include <iostream>
#include <string>

/// Each fuzzer defines this.
void fuzz(std::string bytes);

inline void expect(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "Expected: " << what << '\n';
  std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz({data, data + size});
  return 0;
}
