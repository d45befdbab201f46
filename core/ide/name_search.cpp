#include "core/ide/name_search.hpp"

#include "core/text/strings.hpp"

namespace opengdd {

std::optional<int> match_rank(std::string_view name, std::string_view typed) {
  std::size_t matched = 0;
  for (const char c : name) {
    if (matched < typed.size() && to_lower(c) == to_lower(typed[matched])) ++matched;
  }
  if (matched < typed.size()) return std::nullopt;
  if (name.starts_with(typed)) return name.size() == typed.size() ? 0 : 1;

  int rank = 5;
  for (std::size_t start = 0; start + typed.size() <= name.size(); ++start) {
    if (!equals_ignoring_case(name.substr(start, typed.size()), typed)) continue;
    if (start == 0) return 2;
    rank = std::min(rank, is_alnum(name[start - 1]) ? 4 : 3);
  }
  return rank;
}

}  // namespace opengdd
