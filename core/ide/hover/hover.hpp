#pragma once

#include <optional>
#include <string>

#include "core/model/design.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

struct Hover {
  Span span;
  std::string text;
};

std::optional<Hover> hover_at(const Design& design, const File& file, std::size_t offset, Markup markup);

}  // namespace opengdd
