#include "core/text/unicode_properties.hpp"

#include <algorithm>
#include <span>

namespace opengdd {
namespace {

#include "core/text/unicode_tables.inc"

bool is_between_edges(std::span<const char32_t> edges, char32_t value) {
  return (std::upper_bound(edges.begin(), edges.end(), value) - edges.begin()) % 2 == 1;
}

}  // namespace

bool is_letter(char32_t value) { return is_between_edges(kLetterEdges, value); }

bool is_combining_mark(char32_t value) { return is_between_edges(kMarkEdges, value); }

bool is_numeral(char32_t value) { return is_between_edges(kNumberEdges, value); }

bool is_closer(char32_t value) { return value == '"' || value == '\'' || is_between_edges(kCloserEdges, value); }

bool is_sentence_terminal(char32_t value) { return is_between_edges(kSentenceTerminalEdges, value); }

char32_t lower_case_of(char32_t value) {
  const auto index = static_cast<std::size_t>(std::ranges::lower_bound(kCapitals, value) - kCapitals.begin());
  return index < kCapitals.size() && kCapitals.at(index) == value ? kLowerCaseOfCapitals.at(index) : value;
}

}  // namespace opengdd
