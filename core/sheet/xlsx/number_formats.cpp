#include "core/sheet/xlsx/number_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The code for positive numbers, in lowercase, without its colours, conditions and literal text.
std::string placeholders_in(std::string_view code) {
  std::string kept;
  for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const std::string_view inside = before(code.substr(at + 1), code[at] == '"' ? '"' : ']');
      const auto counts_time = [](char c) { return to_lower(c) == 'h' || to_lower(c) == 'm' || to_lower(c) == 's'; };
      if (code[at] == '[' && consists_of(inside, counts_time)) kept += 's';
      at += inside.size() + 1;
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      kept += to_lower(code[at]);
    }
  }
  return kept;
}

/// `days` count from 1 March of the year 0, so that a leap day ends its year.
std::string calendar_date(std::int64_t days) {
  constexpr std::int64_t kDaysIn400Years = 146'097;
  const std::int64_t in_era = days % kDaysIn400Years;
  const std::int64_t year = (in_era - (in_era / 1460) + (in_era / 36'524) - (in_era / 146'096)) / 365;
  const std::int64_t in_year = in_era - ((365 * year) + (year / 4) - (year / 100));
  const std::int64_t month = ((5 * in_year) + 2) / 153;
  return fmt::format("{}-{:02}-{:02}", (days / kDaysIn400Years * 400) + year + (month / 10), ((month + 2) % 12) + 1,
                     in_year - (((153 * month) + 2) / 5) + 1);
}

std::string clock_time(std::int64_t milliseconds) {
  const std::int64_t seconds = milliseconds / 1000;
  return fmt::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     milliseconds % 1000 == 0 ? "" : fmt::format(".{:03}", milliseconds % 1000));
}

}  // namespace

NumberFormat built_in_format(std::size_t id) {
  // ECMA-376, part 1, 18.8.30. Those from 27 to 36 and from 50 on are East Asian.
  const auto is_in = [&](std::size_t first, std::size_t last) { return first <= id && id <= last; };
  if (is_in(18, 21) || is_in(32, 33) || is_in(45, 47)) return NumberFormat::Time;
  if (is_in(14, 22) || is_in(27, 36) || is_in(50, 58)) return NumberFormat::Date;
  const bool has_decimals = id == 2 || id == 4 || is_in(7, 10) || is_in(39, 40) || is_in(43, 44);
  return has_decimals ? NumberFormat::Fraction : NumberFormat::Plain;
}

NumberFormat format_with_code(std::string_view code) {
  const std::string letters = placeholders_in(code);
  const auto has_any = [&](std::string_view wanted) { return letters.find_first_of(wanted) != kNotFound; };
  if (contains(letters, "general") || contains(letters, "standard")) return NumberFormat::Plain;
  // As in `0.0 s`, but not in `mm:ss.0`.
  if (letters.find_first_of("0#?") < letters.find_first_of("ymdhs"))
    return contains(letters, ".0") || contains(letters, ".#") || has_any("%") ? NumberFormat::Fraction
                                                                              : NumberFormat::Plain;
  if (has_any("hs") && !has_any("yd")) return NumberFormat::Time;
  return has_any("ymd") ? NumberFormat::Date : NumberFormat::Plain;
}

std::optional<std::string> date_or_time_of(double days, NumberFormat format, bool starts_in_1904) {
  constexpr double kFirstDayOf10000 = 2'958'466;
  constexpr std::int64_t kMillisecondsInDay = 86'400'000;
  if (format < NumberFormat::Date || days < 0 || days >= kFirstDayOf10000) return std::nullopt;
  const std::int64_t milliseconds = std::llround(days * static_cast<double>(kMillisecondsInDay));
  if (format == NumberFormat::Time) return clock_time(milliseconds);
  constexpr std::int64_t kDecember30th1899 = 693'899;
  constexpr std::int64_t kDaysUpTo1904 = 1462;
  // Excel counts a 29 February 1900, which never was.
  constexpr std::int64_t kFalseLeapDay = 60;
  std::int64_t day = milliseconds / kMillisecondsInDay + (starts_in_1904 ? kDaysUpTo1904 : 0);
  if (day < kFalseLeapDay) ++day;
  const std::int64_t time = milliseconds % kMillisecondsInDay;
  return calendar_date(kDecember30th1899 + day) + (time == 0 ? "" : 'T' + clock_time(time));
}

}  // namespace opengdd
