#pragma once

#include <optional>
#include <string>

#include "core/ide/hover/rich_text.hpp"
#include "core/model/design.hpp"

namespace opengdd {

struct Hover {
  Span span;
  std::string text;
};

std::optional<Hover> hover_at(const Design& design, const File& file, std::size_t offset, Markup markup);

}  // namespace opengdd
