#include "core/sheet/sheet_text.hpp"

#include "core/sheet/csv.hpp"
#include "core/sheet/notation.hpp"
#include "core/sheet/origin.hpp"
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

/// `B?t`, but not the address `a.png?size=2`.
bool has_question_mark_in_word(std::string_view text) {
  if (text.find_first_of("/=") != kNotFound) return false;
  for (std::size_t at = text.find('?'); at != kNotFound; at = text.find('?', at + 1)) {
    const std::size_t end = skip_while(text, at, [](char c) { return c == '?'; });
    if (is_alpha(peek(text, at - 1)) && is_lower(peek(text, end))) return true;
  }
  return false;
}

/// `???` is a name in many games, and also what an old encoding makes of `青龙刀`.
bool is_all_question_marks(std::string_view text) {
  return consists_of(text, [](char c) { return c == '?'; });
}

/// Whether `cell` is `text` with a `?` for some of what is not ASCII. Windows writes two for an emoji.
bool is_with_letters_lost(std::string_view cell, std::string_view text) {
  constexpr std::size_t kEmojiBytes = 4;
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = scalar_at(text, 0).size;
    if (cell.starts_with(text.substr(0, size))) {
      cell.remove_prefix(size);
    } else if (size > 1 && cell.starts_with('?')) {
      cell.remove_prefix(size == kEmojiBytes && cell.starts_with("??") ? 2 : 1);
    } else {
      return false;
    }
  }
  return cell.empty();
}

bool has_lost_a_letter(std::string_view cell, std::string_view old_text) {
  constexpr std::string_view kReplacement = "\xEF\xBF\xBD";
  if (contains(cell, kReplacement)) return true;
  if (!contains(cell, "?") || is_guarded(cell)) return false;
  const std::vector<std::string_view> old_words = split(old_text, ' ');
  const auto is_damaged = [&](std::string_view word) {
    if (!contains(word, "?") || word.size() == 1 || is_among(word, old_words)) return false;
    return std::ranges::any_of(old_words, [&](std::string_view old) { return is_with_letters_lost(word, old); });
  };
  return has_question_mark_in_word(cell) || std::ranges::any_of(split(cell, ' '), is_damaged);
}

bool needs_guard(std::string_view text) {
  constexpr std::u32string_view kStarters = U"=+-@'＝＋－＠";
  if (text.empty()) return false;
  return kStarters.find(scalar_at(text, 0).value) != kNotFound || trim(text).size() != text.size() ||
         is_error_value(text) || equals_ignoring_case(text, "true") || equals_ignoring_case(text, "false") ||
         looks_like_a_number(text) || has_question_mark_in_word(text) || is_all_question_marks(text);
}

}  // namespace

std::string sheet_text_of(const TableColumn& column, const Value& value) {
  const std::string text = text_of_cell(column, value);
  return value.is_number() || value.is_boolean() || value.is_null() ? text : guarded_text(text);
}

std::string guarded_text(std::string_view text) { return std::string(needs_guard(text) ? "'" : "").append(text); }

bool is_guarded(std::string_view cell) { return cell.starts_with('\'') && needs_guard(cell.substr(1)); }

std::string_view plain_text_of(std::string_view cell) { return is_guarded(cell) ? cell.substr(1) : trim(cell); }

bool is_untouched(std::string_view cell, const TableColumn& column, std::string_view text, DecimalMark mark) {
  const std::string_view plain = plain_text_of(cell);
  if (cell == text || plain == text) return true;
  if (column.type != ColumnType::Text && column.type != ColumnType::Link && column.type != ColumnType::Grid &&
      is_number(text))
    return shows_number(cell, parse_number(text), mark);
  if (is_guarded(cell) && is_all_question_marks(plain)) return false;
  const std::string fed = with_line_feeds(text);
  return is_with_letters_lost(cell, fed) || is_with_letters_lost(plain, fed) ||
         (contains(text, "#") && (stored_text(cell) == text || stored_text(plain) == text));
}

bool is_error_value(std::string_view text) {
  if (text.starts_with("Err:")) return consists_of(after(text, ':'), is_digit);
  return text.starts_with('#') && (text.ends_with('!') || text.ends_with('?') ||
                                   is_one_of(ascii_upper(text), {"#N/A", "#N/D", "#N/B", "#NV", "#Н/Д"}));
}

bool is_surely_error_value(std::string_view text) {
  if (!is_error_value(text) || contains(text, " ")) return false;
  return !text.starts_with('#') || (lower_case_of(text) != text && std::ranges::none_of(text, is_lower));
}

Result<> check_undamaged(std::string_view cell, std::string_view old_text) {
  const std::string_view text = trim(cell);
  if (text == kNoResult)
    return Failure{"This formula has no saved result. Open the workbook in a spreadsheet program, and save it."};
  if (is_surely_error_value(text)) {
    return Failure{fmt::format("{} is what a failed formula leaves. Mend it, or put an apostrophe in front of text.",
                               quote_json(shortened(text)))};
  }
  if (is_origin_cell(text)) return Failure{"This cell belongs in the last column, so its row has slid sideways."};
  if (!has_lost_a_letter(text, old_text)) return {};
  return Failure{fmt::format("{} has lost a letter to another encoding. Type it again, and save as CSV UTF-8.{}",
                             quote_json(shortened(text)),
                             has_question_mark_in_word(text) ? " If the ? is meant, put an apostrophe in front." : "")};
}

std::string write_sheet(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                        char separator) {
  const OriginCells origin = write_origin(design, layout, rows);
  std::vector<std::string> cells(layout.columns.size());
  std::ranges::transform(layout.columns, cells.begin(), guarded_text, &TableColumn::name);
  cells.insert(cells.end(), origin.headers.begin(), origin.headers.end());
  std::string sheet = std::string(kByteOrderMark) + csv_line(cells, separator);
  std::ranges::fill(cells, "");
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t index = 0; index < layout.columns.size(); ++index)
      cells[index] = sheet_text_of(layout.columns[index], rows[row].cells[index].value());
    cells[layout.columns.size()] = origin.rows[row];
    sheet += csv_line(cells, separator);
  }
  return sheet;
}

}  // namespace opengdd
