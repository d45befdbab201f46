#include "core/syntax/typed_numbers.hpp"

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {

std::string json_spelling_of_number(std::string_view typed) {
  const bool is_percentage = typed.ends_with('%');
  if (is_percentage) typed = trim(before_last(typed, '%'));
  const std::string sign = typed.starts_with('-') ? "-" : "";
  if (typed.starts_with('-') || typed.starts_with('+')) typed.remove_prefix(1);
  if (typed.ends_with('.')) typed.remove_suffix(1);
  while (typed.starts_with('0') && is_digit(peek(typed, 1))) typed.remove_prefix(1);

  std::string number = sign + (typed.starts_with('.') ? "0" : "") + std::string(typed);
  const bool may_be_thousands = after(typed, ',').size() == 3 && !typed.starts_with('0');
  if (!may_be_thousands) std::ranges::replace(number, ',', '.');
  // Moving the point in the text avoids the rounding error of a division.
  if (is_percentage) number += "e-2";
  if (!is_number(number) || !std::isfinite(parse_number(number))) return "";
  return is_percentage ? format_number(parse_number(number)) : number;
}

}  // namespace opengdd
