#include "core/sheet/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/sheet/other_rows.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

struct ColumnMarks {
  DecimalMark shown = DecimalMark::Unknown;
  bool has_comma = false;
  /// Whether it holds numbers, or will once it is a field.
  bool is_numeric = false;
  /// Whether it has enough of them to tell how the other columns are written.
  bool is_witness = false;
  /// Its `2,5` may be a remark or a list, which is too little to make 1375 of `1.375` elsewhere.
  bool is_doubtful = false;
};

ColumnMarks marks_in_column(const Sheet& sheet, std::size_t column, ColumnType type) {
  ColumnMarks marks;
  std::size_t numbers = 0;
  bool has_text = false;
  for (const SheetRow& row : sheet.rows) {
    const std::string_view cell = trim(row.cells[column]);
    if (cell.empty() || cell == kNoGuess || (type != ColumnType::Any && cell.find_first_of(".,") == kNotFound))
      continue;
    if (!consists_of(cell, is_digit) && !is_cell_number(cell)) {
      has_text = true;
      continue;
    }
    ++numbers;
    marks.has_comma = marks.has_comma || contains(cell, ",");
    marks.shown = common_mark(marks.shown, mark_shown_by(cell));
  }
  const bool is_declared = type == ColumnType::Number || type == ColumnType::Integer;
  marks.is_numeric =
      !is_remark_label(sheet.header_of(column)) && (is_declared || (type == ColumnType::Any && !has_text));
  marks.is_witness = marks.is_numeric && (is_declared || (numbers > 1 && numbers * 2 > sheet.rows.size()));
  marks.is_doubtful =
      !is_declared && sheet.separator != ';' && common_mark(marks.shown, DecimalMark::Point) == DecimalMark::Mixed;
  return marks;
}

/// As 0.125 and 1.375 have. Where a point parts thousands, they are read as 125 and 1375.
bool has_three_decimals(double number) {
  constexpr double kThousand = 1000;
  const std::string text = format_number(number);
  return std::abs(number) < kThousand && after(text, '.').size() == 3 && !contains(text, "e");
}

Reformatting find_lost_points(const std::vector<NumberCell>& column, DecimalMark mark, bool is_our_sheet) {
  Reformatting found{.cause = "a spreadsheet took the decimal point for a mark between thousands",
                     .remedy = "Write it with a decimal, as in 125.0, if you mean it."};
  for (std::size_t index = 0; index < column.size(); ++index) {
    const auto& [text, before] = column[index];
    const auto number = read_cell_number(text, mark);
    if (!number || !before || *before == 0) continue;
    const bool is_thousandfold = *number == parse_number(format_number(*before) + "e3") && *number != *before;
    // A spreadsheet multiplies all numbers with three decimals, and no others. Otherwise a person changed the unit.
    if (has_three_decimals(*before) ? *number == *before && std::abs(*number) < 1 : is_thousandfold) return {};
    if (is_thousandfold && text.find_first_of(".,") == kNotFound) found.cells.push_back(index);
  }
  found.is_certain = is_our_sheet || found.cells.size() > 1;
  return found;
}

struct ShownNumber {
  std::size_t index = 0;
  double number = 0;
  int decimals = 0;
  /// A zero that ends its decimals, a percent sign or a mark between thousands.
  bool shows_format = false;
};

std::optional<ShownNumber> shown_number_in(std::size_t index, std::string_view cell, DecimalMark mark) {
  cell = trim(cell);
  const bool is_percentage = cell.ends_with('%');
  const std::string_view digits = is_percentage ? before_last(cell, '%') : cell;
  const auto spelling = json_spelling_of_number(digits, mark);
  if (!spelling || spelling->find_first_of("eE") != kNotFound) return std::nullopt;
  const std::string_view decimals = after(*spelling, '.');
  return ShownNumber{
      index, read_cell_number(cell, mark).value_or(0), static_cast<int>(decimals.size()) + (is_percentage ? 2 : 0),
      is_percentage || decimals.ends_with('0') || (digits.size() > spelling->size() && is_digit(cell[0]))};
}

Reformatting find_roundings(const std::vector<NumberCell>& column, DecimalMark mark) {
  std::vector<ShownNumber> shown;
  for (std::size_t index = 0; index < column.size(); ++index) {
    if (const auto number = shown_number_in(index, column[index].text, mark)) shown.push_back(*number);
  }
  const std::size_t count = shown.size();
  if (count < 2) return {};
  const int decimals = std::ranges::max(shown, {}, &ShownNumber::decimals).decimals;
  std::erase_if(shown, [&](const ShownNumber& number) { return number.decimals != decimals; });
  Reformatting found{.is_certain = shown.size() * 2 >= count && std::ranges::any_of(shown, &ShownNumber::shows_format),
                     .cause = "the column was saved with fewer decimals than it has",
                     .remedy = "Show more decimals in this column, and save it again."};
  // Half of the last digit, and a little for the noise of the subtraction.
  const double tolerance = parse_number(fmt::format("0.5000001e-{}", decimals));
  for (const ShownNumber& number : shown) {
    const auto& [text, before] = column[number.index];
    if (before && std::abs(number.number - *before) <= tolerance && !shows_number(text, *before, mark))
      found.cells.push_back(number.index);
  }
  // One rounded cell in a column without a format is an edit like any other.
  return found.is_certain || (found.cells.size() > 1 && shown.size() == count) ? found : Reformatting();
}

/// What a sheet's columns say together.
struct MarksOfSheet {
  DecimalMark witnessed = DecimalMark::Unknown;
  DecimalMark hinted = DecimalMark::Unknown;
  bool is_doubtful = false;
};

DecimalMark mark_of_column(const Sheet& sheet, const ColumnMarks& column, ColumnType type, const MarksOfSheet& others) {
  const bool shows_mark = column.shown != DecimalMark::Unknown;
  const DecimalMark mark = shows_mark ? column.shown : others.witnessed;
  // A sparse column cannot decide, but it can speak against reading this column's mark as the decimal one.
  const bool is_disputed =
      mark == DecimalMark::Unknown &&
      common_mark(others.hinted, column.has_comma ? DecimalMark::Comma : DecimalMark::Point) == DecimalMark::Mixed;
  if (is_disputed || (others.is_doubtful && !shows_mark && !column.has_comma)) return DecimalMark::Mixed;
  // The points that we wrote say nothing of the language of whoever typed `1,375` beside them.
  if (mark == DecimalMark::Point && sheet.origin && type != ColumnType::Integer) return DecimalMark::Unknown;
  // Semicolons come with decimal commas, but alone they are too little to make 1500 of `1.500`.
  if (mark == DecimalMark::Unknown && sheet.separator == ';')
    return column.has_comma ? DecimalMark::Comma : DecimalMark::Mixed;
  return mark;
}

}  // namespace

DecimalMark common_mark(DecimalMark a, DecimalMark b) {
  if (a == DecimalMark::Unknown) return b;
  return b == DecimalMark::Unknown || a == b ? a : DecimalMark::Mixed;
}

std::vector<DecimalMark> decimal_marks_of(const Sheet& sheet, const std::vector<ColumnType>& types) {
  if (!sheet.tab.empty()) {
    std::vector marks(types.size(), DecimalMark::Unknown);
    return marks;
  }
  std::vector<ColumnMarks> columns;
  columns.reserve(types.size());
  MarksOfSheet evidence;
  for (const ColumnType type : types) {
    const ColumnMarks& column = columns.emplace_back(marks_in_column(sheet, columns.size(), type));
    if (column.is_witness) evidence.witnessed = common_mark(evidence.witnessed, column.shown);
    if (column.is_numeric) evidence.hinted = common_mark(evidence.hinted, column.shown);
    evidence.is_doubtful = evidence.is_doubtful || (column.is_witness && column.is_doubtful);
  }
  std::vector<DecimalMark> marks;
  marks.reserve(types.size());
  for (const ColumnMarks& column : columns) {
    marks.push_back(mark_of_column(sheet, column, types[marks.size()], evidence));
  }
  return marks;
}

bool shows_number(std::string_view cell, double number, DecimalMark mark) {
  constexpr std::size_t kFewestShown = 9;
  constexpr std::size_t kFewestShownWithExponent = 3;
  constexpr std::size_t kMostKept = 15;
  // Where `1,500` could be two numbers, having been 1500 settles it.
  auto spelling = json_spelling_of_number(cell, mark);
  if (!spelling)
    spelling = json_spelling_of_number(cell, contains(cell, ",") ? DecimalMark::Point : DecimalMark::Comma);
  if (!spelling) return false;
  const double shown = parse_number(*spelling);
  if (shown == number) return true;
  const std::size_t significant = significant_digits_of(*spelling).size();
  const auto rounded = [](double exact, std::size_t digits) { return fmt::format("{:.{}e}", exact, digits - 1); };
  // LibreOffice rounds the shortest spelling, so a 5 in the 16th place goes up even if the number is just below it.
  const std::string kept_digits = rounded(shown, kMostKept);
  if (kept_digits == rounded(number, kMostKept) ||
      kept_digits == rounded(std::nextafter(number, 2 * number), kMostKept))
    return !is_whole(number) || significant <= kMostKept;
  const std::string_view mantissa = cell.substr(0, cell.find_first_of("eE"));
  const auto count_digits = [](std::string_view part) {
    return static_cast<std::size_t>(std::ranges::count_if(part, is_digit));
  };
  const std::size_t kept =
      count_digits(mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size())));
  const bool is_long = count_digits(mantissa) >= (contains(cell, "E") ? kFewestShownWithExponent : kFewestShown);
  return is_long && kept > 0 && parse_number(rounded(number, std::min(kept, kMostKept))) == shown;
}

Reformatting find_reformatting(const std::vector<NumberCell>& column, DecimalMark mark, bool is_our_sheet) {
  const auto had_decimals = [](const NumberCell& cell) { return cell.before && !is_whole(*cell.before); };
  if (std::ranges::none_of(column, had_decimals)) return {};
  Reformatting lost_points = find_lost_points(column, mark, is_our_sheet);
  return lost_points.cells.empty() ? find_roundings(column, mark) : lost_points;
}

}  // namespace opengdd
