#pragma once

#include <string>
#include <string_view>

namespace opengdd {

bool is_letter(char32_t value);
bool has_letter(std::string_view text);
bool is_combining_mark(char32_t value);
bool is_numeral(char32_t value);
/// A closing bracket or closing quotation mark.
bool is_closer(char32_t value);
bool is_sentence_terminal(char32_t value);
char32_t lower_case_of(char32_t value);
/// A capital sigma that ends a word becomes the final form.
std::string lower_case_of(std::string_view text);
/// With each accented letter as a letter and its marks, and each Hangul syllable as its letters, as a Mac may store
/// them.
std::string decomposed(std::string_view text);
/// In a terminal's cells: none for a mark, and two for an East Asian letter or an emoji, even one of several parts.
std::size_t display_width(std::string_view text);

}  // namespace opengdd
