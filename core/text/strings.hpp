#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opengdd {

constexpr std::size_t kNotFound = std::string_view::npos;

// ASCII classes. Unlike <cctype>, they ignore the locale and accept any byte.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_alpha(char c) { return is_lower(c) || is_upper(c); }
constexpr bool is_alnum(char c) { return is_alpha(c) || is_digit(c); }
constexpr bool is_word(char c) { return is_alnum(c) || c == '_'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_space(char c) { return is_blank(c) || is_line_break(c); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_hex(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); }

/// The byte at `offset`, or NUL outside the text.
constexpr char peek(std::string_view text, std::size_t offset) { return offset < text.size() ? text[offset] : '\0'; }

/// The first offset from `offset` on whose byte does not satisfy `accepts`.
template <typename Predicate>
constexpr std::size_t skip_while(std::string_view text, std::size_t offset, Predicate accepts) {
  while (offset < text.size() && accepts(text[offset])) ++offset;
  return offset;
}

/// The start of the run of bytes that satisfy `accepts` and end at `offset`.
template <typename Predicate>
constexpr std::size_t skip_back_while(std::string_view text, std::size_t offset, Predicate accepts) {
  while (offset > 0 && accepts(text[offset - 1])) --offset;
  return offset;
}

template <typename Predicate>
constexpr bool consists_of(std::string_view text, Predicate accepts) {
  return !text.empty() && skip_while(text, 0, accepts) == text.size();
}

constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNotFound; }
constexpr bool contains(std::string_view text, char c) { return text.find(c) != kNotFound; }

template <typename Range, typename Item>
bool is_among(const Item& item, const Range& items) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

template <typename Range, typename Item>
std::optional<std::size_t> index_among(const Item& item, const Range& items) {
  const auto index = static_cast<std::size_t>(std::find(items.begin(), items.end(), item) - items.begin());
  return index < items.size() ? std::optional(index) : std::nullopt;
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return is_among(word, words);
}

/// The text before the first `separator`, or all of it.
constexpr std::string_view before(std::string_view text, char separator) {
  return text.substr(0, text.find(separator));
}

/// The text after the first `separator`, or nothing.
constexpr std::string_view after(std::string_view text, char separator) {
  const std::size_t found = text.find(separator);
  return text.substr(found == kNotFound ? text.size() : found + 1);
}

/// The text before the last `separator`, or nothing.
constexpr std::string_view before_last(std::string_view text, char separator) {
  const std::size_t found = text.rfind(separator);
  return text.substr(0, found == kNotFound ? 0 : found);
}

/// The text after the last `separator`, or all of it.
constexpr std::string_view after_last(std::string_view text, char separator) {
  return text.substr(text.rfind(separator) + 1);
}

std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
/// The order of ids: by bytes, but with numbers by their size, so `rank-2` comes before `rank-10`. No two texts tie.
bool is_naturally_before(std::string_view a, std::string_view b);
std::vector<std::string_view> split(std::string_view text, char separator);

template <typename Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  std::string_view gap;
  for (const auto& part : parts) {
    joined.append(gap).append(part);
    gap = separator;
  }
  return joined;
}

constexpr std::size_t kMostNamesListed = 12;

/// "`a`, `b` or `c`", for a message. A long list ends in a count of the rest, so `names` need hold only the first
/// kMostNamesListed of `count`.
std::string list_of_first(const std::vector<std::string_view>& names, std::size_t count, std::string_view conjunction);

template <typename Range = std::vector<std::string_view>>
std::string list_of(const Range& names, std::string_view conjunction) {
  const auto shown = static_cast<std::ptrdiff_t>(std::min(names.size(), kMostNamesListed));
  return list_of_first({names.begin(), std::next(names.begin(), shown)}, names.size(), conjunction);
}

/// "1 rule", "2 rules".
std::string count_of(std::size_t count, std::string_view noun);
/// At most `most` bytes of `text`, cut between characters and marked with an ellipsis.
std::string shortened(std::string_view text, std::size_t most = 80);

/// Where the line that holds `offset` begins and ends. LF, CRLF and a lone CR all end a line.
std::size_t line_begin(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);
/// The start of the line after the one that ends at `end`.
std::size_t skip_line_break(std::string_view text, std::size_t end);
/// The file's own line break, going by its first; LF when it has none.
std::string_view line_break_of(std::string_view text);

}  // namespace opengdd
