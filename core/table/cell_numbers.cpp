#include "core/table/cell_numbers.hpp"

#include "core/model/name.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// What a text means to one who writes a decimal point, and to one who writes a decimal comma.
struct MarkReadings {
  std::optional<double> with_point;
  std::optional<double> with_comma;
};

std::optional<double> read_with_point(std::string_view text) {
  constexpr std::size_t kLongestNumber = 400;
  text = trim(text);
  const bool is_percentage = text.ends_with('%');
  if (is_percentage) text.remove_suffix(1);
  if (text.size() > kLongestNumber || contains(after(text, '.'), ",") || contains(after(text, '.'), "."))
    return std::nullopt;
  const TypedNumber typed = read_typed_number(text);
  using enum TypedNumber::Kind;
  if (typed.readings.empty() || (typed.kind != Plain && typed.kind != Thousands && typed.kind != DecimalOrThousands))
    return std::nullopt;
  // In "1 000,5", the comma is a decimal one.
  if (contains(text, ",") && !contains(text, ".") && contains(typed.readings.front(), ".")) return std::nullopt;
  // Moving the point in the text avoids the rounding error of a division.
  const std::string digits = typed.readings.front() + (is_percentage ? "e-2" : "");
  return is_number(digits) ? std::optional(parse_number(digits)) : std::nullopt;
}

MarkReadings readings_of(std::string_view text) {
  if (std::ranges::none_of(text, is_digit)) return {};
  std::string swapped(text);
  for (char& c : swapped) {
    if (c == '.' || c == ',') c = c == '.' ? ',' : '.';
  }
  return {read_with_point(text), read_with_point(swapped)};
}

}  // namespace

Result<double> read_cell_number(std::string_view text, DecimalMark mark) {
  const auto [with_point, with_comma] = readings_of(text);
  if (!with_point && !with_comma) return Failure{fmt::format("{} is not a number.", quote_json(shortened(text)))};
  if (!with_point || mark == DecimalMark::Comma) return with_comma ? *with_comma : *with_point;
  if (!with_comma || with_point == with_comma || mark == DecimalMark::Point ||
      (mark == DecimalMark::Unknown && !contains(text, ",")))
    return *with_point;
  return Failure{fmt::format("{} could mean {} or {}. Write the one that you mean.", quote_json(trim(text)),
                             format_number(*with_point), format_number(*with_comma))};
}

bool is_cell_number(std::string_view text) {
  const MarkReadings readings = readings_of(text);
  return readings.with_point || readings.with_comma;
}

DecimalMark mark_shown_by(std::string_view text) {
  if (text.find_first_of(".,") == kNotFound) return DecimalMark::Unknown;
  const MarkReadings readings = readings_of(text);
  if (readings.with_point.has_value() == readings.with_comma.has_value()) return DecimalMark::Unknown;
  return readings.with_point ? DecimalMark::Point : DecimalMark::Comma;
}

}  // namespace opengdd
