#include "core/sheet/sheet_text.hpp"

#include "core/sheet/csv.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

bool is_part_of_a_date(std::string_view word) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  const auto is_month = [&](std::string_view month) { return word.size() > 2 && month.starts_with(word); };
  return is_one_of(word, {"e", "t", "z", "a", "p", "am", "pm"}) || std::ranges::any_of(kMonths, is_month);
}

/// It has a digit, and no word that a number or a date could not have.
bool looks_like_a_number(std::string_view text) {
  if (std::ranges::none_of(text, is_digit)) return false;
  for (std::size_t offset = 0; offset < text.size();) {
    const Scalar scalar = scalar_at(text, offset);
    const std::size_t end = skip_while(text, offset, is_alpha);
    if (end > offset ? !is_part_of_a_date(ascii_lower(Span(offset, end).in(text))) : is_letter(scalar.value))
      return false;
    offset = std::max(end, offset + scalar.size);
  }
  return true;
}

/// `#REF!`, `#NAME?` or `#N/A`, in any language, or LibreOffice's `Err:502`.
bool is_error_value(std::string_view text) {
  if (text.starts_with("Err:")) return consists_of(after(text, ':'), is_digit);
  return text.starts_with('#') && (text.ends_with('!') || text.ends_with('?') ||
                                   is_one_of(ascii_upper(text), {"#N/A", "#N/D", "#N/B", "#NV", "#Н/Д"}));
}

/// `#1!` and `#winning!` are text.
bool is_surely_error_value(std::string_view text) {
  if (!is_error_value(text) || contains(text, " ")) return false;
  return !text.starts_with('#') || (lower_case_of(text) != text && std::ranges::none_of(text, is_lower));
}

bool needs_guard(std::string_view text) {
  constexpr std::u32string_view kStarters = U"=+-@'＝＋－＠";
  if (text.empty()) return false;
  return kStarters.find(scalar_at(text, 0).value) != kNotFound || trim(text).size() != text.size() ||
         is_error_value(text) || equals_ignoring_case(text, "true") || equals_ignoring_case(text, "false") ||
         looks_like_a_number(text);
}

/// A spreadsheet saves what it shows: 0.166666667, or 1.23E+11. No spreadsheet keeps more than 15 digits.
bool is_shown_form_of(std::string_view cell, double shown, double number) {
  constexpr std::size_t kFewestShown = 9;
  constexpr std::size_t kFewestShownWithExponent = 3;
  constexpr std::size_t kMostKept = 15;
  const std::string_view mantissa = cell.substr(0, cell.find_first_of("eE"));
  const auto count_digits = [](std::string_view part) {
    return static_cast<std::size_t>(std::ranges::count_if(part, is_digit));
  };
  const auto rounded = [](double exact, std::size_t digits) { return fmt::format("{:.{}e}", exact, digits - 1); };
  if (rounded(shown, kMostKept) == rounded(number, kMostKept)) return !is_whole(number) || std::abs(number) >= 1e15;
  const std::size_t significant =
      count_digits(mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size())));
  const bool is_long = count_digits(mantissa) >= (contains(cell, "E") ? kFewestShownWithExponent : kFewestShown);
  return is_long && significant > 0 && parse_number(rounded(number, std::min(significant, kMostKept))) == shown;
}

}  // namespace

std::string sheet_text_of(const TableColumn& column, const Value& value) {
  const std::string text = text_of_cell(column, value);
  return value.is_number() || value.is_boolean() ? text : guarded_text(text);
}

std::string guarded_text(std::string_view text) { return std::string(needs_guard(text) ? "'" : "").append(text); }

bool is_guarded(std::string_view cell) { return cell.starts_with('\'') && needs_guard(cell.substr(1)); }

std::string_view plain_text_of(std::string_view cell) { return is_guarded(cell) ? cell.substr(1) : trim(cell); }

bool is_untouched(std::string_view cell, const TableColumn& column, const Value& value, DecimalMark mark) {
  const std::string text = with_line_feeds(text_of_cell(column, value));
  if (cell == text || plain_text_of(cell) == text) return true;
  if (!value.is_number()) return false;
  const auto shown = read_cell_number(cell, mark);
  return shown && is_shown_form_of(cell, *shown, value.number());
}

std::optional<Failure> damage_in(std::string_view cell) {
  constexpr std::string_view kLostLetter = "\xEF\xBF\xBD";
  const std::string_view text = trim(cell);
  if (is_surely_error_value(text)) {
    return Failure{fmt::format("{} is what a failed formula leaves. Mend it, or put an apostrophe in front of text.",
                               quote_json(shortened(text)))};
  }
  if (!contains(text, kLostLetter)) return std::nullopt;
  return Failure{fmt::format("{} has lost a letter to another encoding. Type it again.", quote_json(shortened(text)))};
}

std::string write_sheet(const TableLayout& layout, const std::vector<TableRow>& rows, char separator) {
  std::vector<std::string> cells(layout.columns.size());
  std::ranges::transform(layout.columns, cells.begin(), guarded_text, &TableColumn::name);
  std::string sheet = std::string(kByteOrderMark) + csv_line(cells, separator);
  for (const TableRow& row : rows) {
    for (std::size_t index = 0; index < cells.size(); ++index)
      cells[index] = sheet_text_of(layout.columns[index], row.cells[index].value());
    sheet += csv_line(cells, separator);
  }
  return sheet;
}

}  // namespace opengdd
