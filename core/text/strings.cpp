#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <tuple>

#include "core/text/unicode.hpp"

namespace opengdd {

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

bool is_naturally_before(std::string_view a, std::string_view b) {
  // A number counts as the digit 0, then by its length without leading zeros, and then by its digits.
  const auto take_part = [](std::string_view& text) {
    const std::size_t end = skip_while(text, 0, is_digit);
    const std::string_view digits = text.substr(0, end).substr(skip_while(text, 0, [](char c) { return c == '0'; }));
    const std::tuple part(static_cast<unsigned char>(end > 0 ? '0' : text[0]), digits.size(), digits);
    text.remove_prefix(std::max<std::size_t>(end, 1));
    return part;
  };
  std::string_view left = a;
  std::string_view right = b;
  while (!left.empty() && !right.empty()) {
    if (const auto one = take_part(left), other = take_part(right); one != other) return one < other;
  }
  return left.empty() == right.empty() ? a < b : left.empty();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != kNotFound; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string list_of_first(const std::vector<std::string_view>& names, std::size_t count, std::string_view conjunction) {
  std::string list;
  for (std::size_t i = 0; i < count; ++i) {
    if (i == kMostNamesListed) return fmt::format("{} {} {} more", list, conjunction, count - i);
    if (i > 0) list += i + 1 == count ? fmt::format(" {} ", conjunction) : ", ";
    list += fmt::format("`{}`", shortened(names[i]));
  }
  return list;
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shortened(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && is_continuation(text[most])) --most;
  return std::string(text.substr(0, most)) + "…";
}

std::size_t line_begin(std::string_view text, std::size_t offset) {
  return skip_back_while(text, offset, [](char c) { return !is_line_break(c); });
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  // Two library searches beat a byte loop; the window keeps a file without one of the breaks linear.
  constexpr std::size_t kWindow = 256;
  for (; offset < text.size(); offset += kWindow) {
    const std::string_view window = text.substr(offset, kWindow);
    const std::size_t length = before(before(window, '\n'), '\r').size();
    if (length < window.size()) return offset + length;
  }
  return text.size();
}

std::size_t skip_line_break(std::string_view text, std::size_t end) {
  return std::min(text.size(), end + (peek(text, end) == '\r' && peek(text, end + 1) == '\n' ? 2 : 1));
}

std::string_view line_break_of(std::string_view text) {
  const std::size_t end = line_end(text, 0);
  if (peek(text, end) != '\r') return "\n";
  return peek(text, end + 1) == '\n' ? "\r\n" : "\r";
}

}  // namespace opengdd
