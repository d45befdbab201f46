#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/numbers.hpp"

namespace opengdd {

enum class SnapshotFormat : std::uint8_t { Json, Lua, JavaScript, CSharp };

struct SnapshotCode {
  std::string text;
  /// Names that the language cannot tell apart. With any of these, `text` must not be used.
  std::vector<std::string> errors;
};

/// A file that a game can load, in which every number reads back exactly. The names must be legal addresses.
SnapshotCode write_snapshot(const NumbersByName& values, SnapshotFormat format);

}  // namespace opengdd
