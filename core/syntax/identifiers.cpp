#include "core/syntax/identifiers.hpp"

#include <algorithm>
#include "core/text/unicode.hpp"

namespace opengdd {

bool is_kebab_case(std::string_view name) {
  return consists_of(name, [](char c) { return is_lower(c) || is_digit(c) || c == '-'; }) && name.front() != '-' &&
         name.back() != '-' && !contains(name, "--");
}

bool is_segment(std::string_view name) {
  return consists_of(name, is_segment_char) && name.front() != '-' && name.back() != '-';
}

bool is_dotted(std::string_view token) { return contains(token, ".") && address_length(token) == token.size(); }

std::size_t address_length(std::string_view text) {
  std::size_t end = 0;
  for (std::size_t begin = 0; is_word(peek(text, begin)); begin = end + 1) {
    end = skip_while(text, begin, is_segment_char);
    while (text[end - 1] == '-') --end;
    if (peek(text, end) != '.') break;
  }
  return end;
}

std::vector<Span> dotted_words(std::string_view text) {
  const auto is_glue = [](char c) { return c == '\\' || c == '@'; };
  // Accented Latin letters continue a word; scripts that are written without spaces do not.
  const auto is_accented = [](Scalar scalar) { return scalar.value >= 0xC0 && scalar.value < 0x250; };
  std::vector<Span> words;
  for (std::size_t dot = text.find('.'); dot != kNotFound;) {
    std::size_t begin = skip_back_while(text, dot, is_segment_char);
    begin = skip_while(text, begin, [](char c) { return c == '-' || c == '.'; });
    const std::size_t end = begin + address_length(text.substr(begin));
    const bool is_glued = (begin > 0 && is_glue(text[begin - 1])) || is_glue(peek(text, end)) ||
                          is_accented(scalar_before(text, begin)) || is_accented(scalar_at(text, end));
    if (!is_glued && contains(Span(begin, end).in(text), ".")) words.emplace_back(begin, end);
    dot = text.find('.', std::max(end, dot) + 1);
  }
  return words;
}

bool is_field_name(std::string_view name) {
  return is_segment(name) && !name.starts_with('_') && std::ranges::none_of(name, is_upper);
}

}  // namespace opengdd
