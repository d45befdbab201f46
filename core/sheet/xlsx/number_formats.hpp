#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace opengdd {

/// What a cell's format says that its number is.
enum class NumberFormat : std::uint8_t { Plain, Fraction, Date, Time };

/// One of the formats that a workbook need not define.
NumberFormat built_in_format(std::size_t id);
/// For a code such as `0.0%` or `dd/mm/yyyy`.
NumberFormat format_with_code(std::string_view code);

/// `2024-05-01`, `2024-05-01T10:30:00`, or for a time or a duration, `36:30:00`. `days` count from the start of 1900 or
/// of 1904. Nothing for a number that no spreadsheet shows as a date.
std::optional<std::string> date_or_time_of(double days, NumberFormat format, bool starts_in_1904);

}  // namespace opengdd
