#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/wire/json.hpp"

namespace opengdd::mcp {

using Json = wire::Json;

/// Some 6,000 tokens. Clients refuse or cut what is much longer.
constexpr std::size_t kMostAnswerBytes = 24'000;

struct CutPart {
  std::string path;
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t total = 0;
  WIRE(CutPart, path, from, to, total);
};

struct Cut {
  std::vector<CutPart> parts;
  std::optional<std::size_t> next_offset;
  std::string how;
  WIRE(Cut, parts | "The stretch of each long list or text that is here.", next_offset | kOptional, how);
};

std::string compact_text(const Json& json);

/// Leaves in `answer` the page of its long lists and texts that starts at `offset`. They are counted through, one after
/// another, and all that is short is on every page. Nothing when the answer is whole.
std::optional<Cut> keep_page(Json& answer, std::size_t offset);

}  // namespace opengdd::mcp
