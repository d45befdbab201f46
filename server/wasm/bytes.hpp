#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace opengdd {

/// A Uint8Array over the module's own memory, which is valid until the module next allocates.
inline emscripten::val view_of(std::string_view bytes) {
  return emscripten::val(
      emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data())));
}

/// Copies a Uint8Array. Embind's own conversion would not notice that memory had run out.
inline std::string bytes_of(const emscripten::val& array) {
  std::string bytes(array["length"].as<std::size_t>(), '\0');
  view_of(bytes).call<void>("set", array);
  return bytes;
}

}  // namespace opengdd
