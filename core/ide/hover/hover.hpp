#pragma once

#include "core/ide/hover/rich_text.hpp"
#include "core/index/package.hpp"

namespace opengdd {

struct Hover {
  Span span;
  std::string text;
};

std::optional<Hover> hover_at(const Package& package, const File& file, std::size_t offset, Markup markup);

}  // namespace opengdd
