#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace opengdd {

/// How well `name` fits what was typed, lower being better: the name itself, its start, the start of one of its
/// words, anywhere in it, or just its letters in order. Nothing when it does not fit.
std::optional<int> match_rank(std::string_view name, std::string_view typed);

/// Keeps the `most` items of the lowest `rank`, best first and otherwise in their order. True when any was dropped.
template <typename Item>
bool keep_best(std::vector<Item>& items, std::size_t most) {
  std::stable_sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.rank < b.rank; });
  if (items.size() <= most) return false;
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
  return true;
}

}  // namespace opengdd
