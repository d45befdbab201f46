#include "core/sheet/other_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "core/model/display_names.hpp"
#include "core/sheet/amounts.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/table/cell_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

/// `list` for `(list#sep=;),int`, and `int` for `Int32`. Empty for a phrase.
std::string type_word_in(std::string_view cell) {
  cell = trim(cell);
  if (cell.starts_with('(')) cell.remove_prefix(1);
  const std::size_t end = skip_while(cell, 0, is_alpha);
  return contains(" -_", cell.substr(end, 1)) && end < cell.size() ? "" : ascii_lower(cell.substr(0, end));
}

bool is_number_type(std::string_view type) {
  return is_fraction_type(type) || is_one_of(type_word_in(type), {"int", "integer", "uint", "long", "short", "byte"});
}

bool is_type(std::string_view cell) {
  return is_number_type(cell) || is_text_type(cell) ||
         is_one_of(type_word_in(cell), {"bool", "boolean", "list", "array", "map", "dict", "enum", "vector", "date",
                                        "datetime", "json", "ref"});
}

/// Starts with `#` or `//`. `#REF!` is no comment. Nor are `#1 Fan` and a colour, except among ids, which have no `#`.
bool starts_as_comment(std::string_view cell, bool is_among_ids = false) {
  cell = trim(cell);
  if (!cell.starts_with('#')) return cell.starts_with("//");
  const std::string_view rest = cell.substr(1);
  const bool is_colour = consists_of(rest, is_hex) && (rest.size() == 6 || rest.size() == 8);
  const bool is_numbered = is_digit(peek(rest, 0)) && !consists_of(rest, is_digit);
  return (is_among_ids || (!is_colour && !is_numbered)) && !is_error_value(cell);
}

bool is_in_capitals(std::string_view text) {
  return std::ranges::count_if(text, is_upper) > 2 && std::ranges::none_of(text, is_lower);
}

enum class Summary : std::uint8_t { Sum, Mean, Median, Least, Greatest, Count, Deviation };

std::optional<Summary> summary_called(std::string_view label) {
  using enum Summary;
  constexpr std::size_t kLongestLabel = 40;
  if (is_one_of(label, {"合计", "总计", "合計"})) return Sum;
  if (label == "Ø" || label == "ø") return Mean;
  const std::string words = id_from_words(label.substr(0, kLongestLabel));
  const std::string_view word = before(words, '-');
  if (is_one_of(word, {"average", "averages", "avg", "mean", "moyenne", "promedio", "mittelwert", "durchschnitt",
                       "media", "gemiddelde"}))
    return Mean;
  if (word == "median") return Median;
  if (word == "count") return Count;
  if (is_one_of(word, {"min", "minimum"})) return Least;
  if (is_one_of(word, {"max", "maximum"})) return Greatest;
  if (is_one_of(word, {"std", "stdev", "stddev"})) return Deviation;
  const bool is_sum = is_one_of(word, {"total", "totals", "subtotal", "sum", "summe", "gesamt", "somme", "itogo",
                                       "vsego", "suma", "totale", "totaal"});
  return is_sum || words.ends_with("-total") ? std::optional(Sum) : std::nullopt;
}

double summarize(Summary summary, std::vector<double> numbers) {
  const auto count = static_cast<double>(numbers.size());
  const double sum = std::accumulate(numbers.begin(), numbers.end(), 0.0);
  std::ranges::sort(numbers);
  switch (summary) {
    case Summary::Sum: return sum;
    case Summary::Mean: return sum / count;
    case Summary::Median: return std::midpoint(numbers[(numbers.size() - 1) / 2], numbers[numbers.size() / 2]);
    case Summary::Least: return numbers.front();
    case Summary::Greatest: return numbers.back();
    case Summary::Count: return count;
    case Summary::Deviation: break;
  }
  double squares = 0;
  for (const double number : numbers) squares += (number - (sum / count)) * (number - (sum / count));
  return std::sqrt(squares / std::max(count - 1, 1.0));
}

/// "Max", "Max value" and "Average (all)", but not "Max Potion".
bool is_only_a_label(std::string_view text) {
  const std::string words = id_from_words(before(text, '('));
  return is_one_of(after(words, '-'), {"", "value", "values", "all", "overall", "dev", "deviation"});
}

/// To the digits that the cell shows, under either decimal mark, since that of its column is not known yet.
bool is_summary_of(std::string_view cell, Summary summary, std::span<const SheetRow> rows, std::size_t column) {
  return std::ranges::any_of(std::array{DecimalMark::Point, DecimalMark::Comma}, [&](DecimalMark mark) {
    std::vector<double> numbers;
    for (const SheetRow& row : rows) {
      if (const auto number = read_cell_number(without_currency(row.cells[column]), mark)) numbers.push_back(*number);
    }
    const auto shown = json_spelling_of_number(cell, mark);
    if (!shown || numbers.empty()) return false;
    const double tolerance =
        parse_number(fmt::format("0.5001e-{}", std::min<std::size_t>(after(*shown, '.').size(), 9)));
    return std::abs(summarize(summary, std::move(numbers)) - parse_number(*shown)) <= tolerance;
  });
}

class RowClassifier {
 public:
  RowClassifier(Sheet& sheet, std::size_t ids, bool has_id_header) : sheet_(sheet), ids_(ids) {
    std::vector<std::string_view> names;
    for (const SheetRow& row : sheet.rows) {
      if (row.count_filled() > 1 && !starts_as_comment(row.cells[ids], has_id_header)) {
        names.push_back(plain_text_of(row.cells[ids]));
        last_data_row_ = row.number;
      }
    }
    has_full_rows_ = sheet.header.count_filled() > 2 && names.size() > 1;
    has_plain_ids_ = has_id_header && std::ranges::count_if(names, is_kebab_case) * 2 > std::ssize(names);
    has_capitals_ = std::ranges::any_of(names, is_in_capitals);
    // Such a column may hold tags or channels.
    const auto has_hash = [](const SheetRow& row) { return trim(row.cells[0]).starts_with('#'); };
    is_hash_data_ = ids != 0 && std::ranges::count_if(sheet.rows, has_hash) * 2 > std::ssize(sheet.rows) &&
                    !sheet.header_of(0).empty();
    has_names_ =
        std::ranges::count_if(sheet.header.cells, is_key_header) > (is_key_header(sheet.header_of(ids)) ? 1 : 0);
    has_units_row_ = sheet.rows.size() > 1 && is_row_of_units(sheet.rows[0], sheet.rows[1]);
    find_types();
  }

  OtherRows run(const std::function<bool(std::string_view)>& names_a_row) {
    std::vector<SheetRow> rows = std::exchange(sheet_.rows, {});
    for (std::size_t index = 0; index < rows.size(); ++index) {
      SheetRow& row = rows[index];
      const bool starts_list = index + 1 < rows.size() && row.count_filled() == 1 && !trim(row.cells[ids_]).empty() &&
                               trim(rows[index + 1].cells[ids_]).empty() && rows[index + 1].count_filled() > 1 &&
                               !starts_as_comment(row.cells[ids_]) && !has_names_;
      const std::string_view kind = starts_list ? "" : kind_of(row, index, names_a_row);
      if (kind.empty()) {
        sheet_.rows.push_back(std::move(row));
        continue;
      }
      found_.notes.push_back(fmt::format("Row {} is passed over: it {}.", row.number, kind));
      section_ = sheet_.rows.size();
    }
    return found_;
  }

 private:
  /// Words alone are not enough, since `text, Text` may be a row of translations.
  void find_types() {
    constexpr std::size_t kMostHeaderRows = 4;
    for (std::size_t index = 0; index < std::min(sheet_.rows.size(), kMostHeaderRows) && !types_; ++index) {
      const SheetRow& row = sheet_.rows[index];
      if (!is_row_of_types(row)) continue;
      const std::vector<std::string_view> texts = row.texts();
      const auto is_plain_type = [](std::string_view text) { return is_type(text) && is_lower(text[0]); };
      if (std::ranges::all_of(texts, is_plain_type) || std::ranges::any_of(texts, is_number_type) ||
          texts.front() == texts.back() || texts.front() == "##type") {
        types_ = index;
        sheet_.types = row.cells;
      }
    }
  }

  /// As `, kg, m/s, -` under `Name, Weight, Speed, Level`.
  bool is_row_of_units(const SheetRow& row, const SheetRow& next) const {
    const auto is_unit = [](std::string_view text) { return has_words(text) || is_one_of(text, {"%", "$", "-"}); };
    if (!trim(row.cells[ids_]).empty() || !std::ranges::all_of(row.texts(), is_unit)) return false;
    for (std::size_t column = 0; column < sheet_.header.cells.size(); ++column) {
      if (is_key_header(sheet_.header_of(column)) && !trim(row.cells[column]).empty()) return false;
    }
    return !std::ranges::equal(
        std::span(row.cells).first(sheet_.header.width), std::span(next.cells).first(sheet_.header.width),
        [](const std::string& unit, const std::string& cell) { return trim(unit).empty() || !is_cell_number(cell); });
  }

  /// Beside a row of types, one with words in all its columns of numbers.
  bool describes_columns(const SheetRow& row, std::size_t index) const {
    if (index == 0 && has_units_row_) return true;
    if (!types_ || index > *types_ + 1 || std::ranges::any_of(row.cells, is_cell_number)) return false;
    const std::vector<std::string>& types = sheet_.types;
    bool has_numbers = false;
    for (std::size_t column = 0; column < std::min(types.size(), row.cells.size()); ++column) {
      if (!is_number_type(types[column])) continue;
      if (std::ranges::none_of(row.cells[column], [](char c) { return is_alpha(c) || !is_ascii(c); })) return false;
      has_numbers = true;
    }
    return has_numbers;
  }

  /// Why the row is passed over. Empty for a row of data.
  std::string_view kind_of(const SheetRow& row, std::size_t index,
                           const std::function<bool(std::string_view)>& names_a_row) {
    const bool is_id_off = starts_as_comment(row.cells[ids_], has_plain_ids_);
    const bool is_switched_off = is_id_off || (!is_hash_data_ && starts_as_comment(row.cells[0]));
    if (is_switched_off && !names_a_row(trim(row.cells[is_id_off ? ids_ : 0])))
      return index == types_ ? "holds types" : "is switched off";
    if (!row.origin.empty() && !is_origin_header(row.origin)) return "";
    if (repeats_header(row)) return "repeats the header";
    const std::vector<std::string_view> texts = row.texts();
    std::string_view kind = index == types_ ? "holds types" : "";
    if (kind.empty() && describes_columns(row, index)) kind = "describes the columns";
    if (has_full_rows_ && texts.size() == 2 && texts[0].ends_with(':') && is_remark_label(before_last(texts[0], ':')))
      kind = "is a remark";
    const bool may_be_other = !kind.empty() || texts.size() == 1 || summary_called(texts.front());
    if (!may_be_other || names_a_row(plain_text_of(row.cells[ids_]))) return "";
    if (!kind.empty()) return kind;
    return texts.size() == 1 ? kind_of_lone_cell(row, texts.front()) : kind_of_summary(row, texts);
  }

  bool repeats_header(const SheetRow& row) const {
    return row.texts() == headers_ && (headers_.size() > 1 || !has_plain_ids_);
  }

  std::string_view kind_of_lone_cell(const SheetRow& row, std::string_view text) {
    if (last_data_row_ == 0 || is_guarded(text)) return "";
    const bool is_in_ids = trim(row.cells[ids_]) == text;
    const bool heads_rows = row.number < last_data_row_;
    if (is_in_ids && has_plain_ids_ && is_kebab_case(text)) {
      const bool may_be_heading = heads_rows && has_full_rows_ && sheet_.source == Sheet::Source::File;
      if (may_be_heading && !sheet_.is_laid_out_as_ours && !is_cell_number(text)) doubt(row, text, "a heading");
      return "";
    }
    if (reads_as_remark(text) || (is_in_ids && has_plain_ids_ && has_full_rows_)) return "is a heading or a remark";
    const bool stands_out = (is_in_ids && has_plain_ids_) || (heads_rows && !has_capitals_ && is_in_capitals(text));
    if ((stands_out || (has_full_rows_ && !continues_list(row))) && !is_cell_number(text))
      doubt(row, text, "a heading or a remark");
    return "";
  }

  /// As `, , Fang` does under `Rat, 5, Tail`.
  bool continues_list(const SheetRow& row) const {
    const std::size_t column = row.first_filled();
    return column > ids_ && column < sheet_.header.width && !has_names_ && !sheet_.rows.empty() &&
           !is_remark_label(sheet_.header_of(column)) && !trim(sheet_.rows.back().cells[column]).empty();
  }

  std::string_view kind_of_summary(const SheetRow& row, const std::vector<std::string_view>& texts) {
    const Summary summary = summary_called(texts.front()).value();
    const std::span<const SheetRow> above = sheet_.rows;
    const auto is_wordy = [](std::string_view text) { return !is_cell_number(without_currency(text)) && text != "-"; };
    const bool is_bare = std::ranges::count_if(texts, is_wordy) == 1;
    const bool is_only_label = is_only_a_label(texts.front());
    const bool is_usual = summary <= Summary::Mean;
    const bool is_total = summary == Summary::Sum && is_only_label;
    // Each is compared with all the rows above it, so a sheet full of names such as "Max 1" must not try them all.
    constexpr std::size_t kMostSummariesMissed = 20;
    if (above.size() < 2 || !(is_bare || (is_usual && is_only_label)) || missed_summaries_ > kMostSummariesMissed)
      return "";
    std::size_t numbers = 0;
    std::size_t matches = 0;
    for (std::size_t column = 0; column < sheet_.header.cells.size(); ++column) {
      const std::string cell = without_currency(row.cells[column]);
      if (!is_cell_number(cell)) continue;
      ++numbers;
      if (is_summary_of(cell, summary, above.subspan(section_), column) || is_summary_of(cell, summary, above, column))
        ++matches;
    }
    // A row of totals may hold an average too. "Max Potion" may well be a record, and the greatest in all it does.
    if (matches > 0 && (matches == numbers || is_total) && (is_usual || is_only_label)) return "sums up the others";
    ++missed_summaries_;
    const bool is_near = is_only_label ? is_total || matches * 2 > numbers : matches > 1 && matches == numbers;
    if (is_bare && is_near) doubt(row, texts.front(), "a summary");
    return "";
  }

  void doubt(const SheetRow& row, std::string_view text, std::string_view other) {
    found_.faults.push_back(fmt::format(
        "row {}: {} could be a new row, or {}. Put # before it to pass it over, or make the row in the design first.",
        row.number, quote_json(shortened(text)), other));
  }

  Sheet& sheet_;
  std::size_t ids_;
  std::vector<std::string_view> headers_ = sheet_.header.texts();
  /// The number of the last row with several cells, or 0.
  std::size_t last_data_row_ = 0;
  /// Whether a row with one cell stands out.
  bool has_full_rows_ = false;
  bool has_plain_ids_ = false;
  bool has_capitals_ = false;
  bool is_hash_data_ = false;
  /// Whether another column than `ids_` may name a row.
  bool has_names_ = false;
  bool has_units_row_ = false;
  std::optional<std::size_t> types_;
  /// Where the rows since the last heading or summary start.
  std::size_t section_ = 0;
  std::size_t missed_summaries_ = 0;
  OtherRows found_;
};

}  // namespace

OtherRows take_out_other_rows(Sheet& sheet, std::size_t ids, bool has_id_header,
                              const std::function<bool(std::string_view)>& names_a_row) {
  return RowClassifier(sheet, ids, has_id_header).run(names_a_row);
}

bool is_row_of_types(const SheetRow& row) {
  const std::vector<std::string_view> texts = row.texts();
  if (texts.size() < 2 || std::ranges::any_of(texts, is_cell_number)) return false;
  return texts.front() == "##type" || std::ranges::count_if(texts, is_type) * 2 > std::ssize(texts);
}

bool has_words(std::string_view cell) {
  return std::ranges::any_of(cell, [](char c) { return is_alpha(c) || !is_ascii(c); }) && !is_cell_number(cell);
}

bool reads_as_remark(std::string_view text) {
  constexpr std::ptrdiff_t kMostGapsInName = 4;
  const std::ptrdiff_t gaps = std::ranges::count(text, ' ');
  return gaps > kMostGapsInName || text.ends_with(':') || (gaps > 1 && text.ends_with('.')) || text.starts_with("--") ||
         text.starts_with("==") || text.starts_with('*') || (text.starts_with('[') && text.ends_with(']')) ||
         (contains(text, ":") && is_remark_label(before(text, ':')));
}

bool is_key_header(std::string_view header) {
  return is_name_field(header) || is_one_of(folded_name(header), {kIdColumn, kKeyColumn});
}

bool is_remark_label(std::string_view text) {
  return is_one_of(ascii_lower(text),
                   {"note", "notes", "remark", "remarks", "comment", "comments", "todo", "source", "nb"});
}

bool is_text_type(std::string_view type) { return is_one_of(type_word_in(type), {"string", "str", "text"}); }

bool is_fraction_type(std::string_view type) {
  return is_one_of(type_word_in(type), {"float", "double", "number", "num", "decimal", "real"});
}

}  // namespace opengdd
