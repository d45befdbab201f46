#pragma once

namespace opengdd {

bool is_letter(char32_t value);
bool is_combining_mark(char32_t value);
bool is_numeral(char32_t value);
/// A closing bracket or closing quotation mark.
bool is_closer(char32_t value);
bool is_sentence_terminal(char32_t value);
char32_t lower_case_of(char32_t value);

}  // namespace opengdd
