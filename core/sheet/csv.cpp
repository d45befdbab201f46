#include "core/sheet/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "core/syntax/typed_numbers.hpp"
#include "core/text/span.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kWidestSpreadsheet = 16'384;
/// Of two that fit equally well the earlier wins, since commas also stand in numbers and in sentences.
constexpr std::string_view kSeparators = "\t;,";

/// Where the quotation mark at `opener` is closed, or kNotFound.
std::size_t closing_quote(std::string_view text, std::size_t opener) {
  std::size_t closer = text.find('"', opener + 1);
  while (closer != kNotFound && peek(text, closer + 1) == '"') closer = text.find('"', closer + 2);
  return closer;
}

bool is_padded(std::string_view text) { return text.starts_with(' ') || text.ends_with(' '); }

std::string unquoted(std::string_view inside) {
  const bool keeps_spaces =
      is_padded(inside) && !inside.starts_with('\'') && !trim(inside).empty() && !is_cell_number(inside);
  std::string cell = keeps_spaces ? "'" : "";
  for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2U : 1U) cell += inside[at];
  return with_line_feeds(cell);
}

using SeparatorCounts = std::array<std::size_t, kSeparators.size()>;

std::vector<SeparatorCounts> separators_in_first_rows(std::string_view text) {
  constexpr std::size_t kSampledLines = 400;
  std::vector<SeparatorCounts> rows(1);
  bool starts_cell = true;
  for (std::size_t offset = 0; offset < text.size() && rows.size() < kSampledLines; ++offset) {
    const char c = text[offset];
    const std::size_t separator = kSeparators.find(c);
    if (c == '"' && starts_cell) offset = std::min(closing_quote(text, offset), text.size());
    if (separator != kNotFound) ++rows.back().at(separator);
    if (is_line_break(c)) rows.emplace_back();
    starts_cell = separator != kNotFound || is_line_break(c) || (starts_cell && c == ' ');
  }
  return rows;
}

}  // namespace

std::vector<std::string_view> SheetRow::texts() const {
  std::vector<std::string_view> filled;
  for (const std::string& cell : cells) {
    if (!trim(cell).empty()) filled.push_back(trim(cell));
  }
  return filled;
}

std::size_t SheetRow::count_filled() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(cells, [](const std::string& cell) { return !trim(cell).empty(); }));
}

std::size_t SheetRow::first_filled() const {
  const auto first = std::ranges::find_if(cells, [](const std::string& cell) { return !trim(cell).empty(); });
  return static_cast<std::size_t>(first - cells.begin());
}

std::optional<SheetRow> CsvReader::next() {
  if (offset_ >= text_.size() || failure_) return std::nullopt;
  SheetRow row{++rows_};
  for (;; ++offset_) {
    auto cell = read_cell();
    if (!cell) {
      failure_ = {fmt::format("row {}, column {}: This quotation mark is never closed.", row.number,
                              column_letters(row.cells.size()))};
    } else if (row.cells.size() == kWidestSpreadsheet) {
      failure_ = {fmt::format("row {}: A row can have at most {} cells.", row.number, kWidestSpreadsheet)};
    }
    if (failure_ || !cell) return std::nullopt;
    row.cells.push_back(std::move(*cell));
    if (peek(text_, offset_) != separator_) break;
  }
  offset_ = skip_line_break(text_, offset_);
  row.width = row.cells.size();
  return row;
}

bool CsvReader::ends_cell(std::size_t offset) const {
  return offset >= text_.size() || text_[offset] == separator_ || is_line_break(text_[offset]);
}

bool CsvReader::is_quoted(std::string_view inside) const {
  if (quoting_ == Quoting::Always) return true;
  // Tabs on several lines show that the marks belong to two rows.
  if (contains(inside, "\t") && inside.find_first_of("\r\n") != kNotFound) return false;
  if (inside.empty() || inside.find_first_of("\t\r\n\"") != kNotFound) return true;
  return quoting_ == Quoting::AsInTsvFiles &&
         (rows_ == 1 || is_first_row_quoted_ || is_padded(inside) || inside.find_first_of(",;") != kNotFound);
}

std::optional<std::string> CsvReader::read_cell() {
  const auto is_padding = [](char c) { return c == ' '; };
  const std::size_t begin = offset_;
  if (const std::size_t opener = skip_while(text_, begin, is_padding); peek(text_, opener) == '"') {
    const std::size_t closer = closing_quote(text_, opener);
    const std::string_view inside = text_.substr(opener + 1, closer - opener - 1);
    if (closer != kNotFound && ends_cell(skip_while(text_, closer + 1, is_padding)) && is_quoted(inside)) {
      offset_ = skip_while(text_, closer + 1, is_padding);
      is_first_row_quoted_ = is_first_row_quoted_ || rows_ == 1;
      return unquoted(inside);
    }
    // `"Big" Rat` is a bare cell. Were its marks on two lines, it would swallow the rows between them.
    if (quoting_ == Quoting::Always && (closer == kNotFound || inside.find_first_of("\r\n") != kNotFound))
      return std::nullopt;
  }
  while (!ends_cell(offset_)) ++offset_;
  return std::string(Span(begin, offset_).in(text_));
}

char likeliest_separator(std::string_view text) {
  const std::vector<SeparatorCounts> rows = separators_in_first_rows(text);
  char best = ',';
  // The rows that have it, and then the most rows that have it equally often.
  std::pair<std::size_t, std::size_t> best_fit;
  for (std::size_t separator = 0; separator < kSeparators.size(); ++separator) {
    std::map<std::size_t, std::size_t> rows_by_count;
    std::pair<std::size_t, std::size_t> fit;
    for (const SeparatorCounts& row : rows) {
      if (row.at(separator) > 0) fit = {fit.first + 1, std::max(fit.second, ++rows_by_count[row.at(separator)])};
    }
    if (fit > best_fit) std::tie(best, best_fit) = std::pair(kSeparators[separator], fit);
  }
  return best;
}

std::string csv_line(const std::vector<std::string>& cells, char separator) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != &cells.front()) line += separator;
    // Every separator is quoted, so that a reader which guesses is not misled.
    if (std::ranges::none_of(
            cell, [](char c) { return c == '\t' || c == ';' || c == ',' || c == '"' || is_line_break(c); })) {
      line += cell;
    } else {
      line.append(1, '"').append(join(split(cell, '"'), "\"\"")).append(1, '"');
    }
  }
  return line + "\r\n";
}

std::string with_line_feeds(std::string_view text) {
  if (!contains(text, "\r")) return std::string(text);
  std::string fed;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] != '\r' || peek(text, offset + 1) != '\n') fed += text[offset] == '\r' ? '\n' : text[offset];
  }
  return fed;
}

std::string column_letters(std::size_t index) {
  constexpr std::size_t kLetters = 26;
  std::string letters;
  for (++index; index > 0; index = (index - 1) / kLetters)
    letters.insert(0, 1, static_cast<char>('A' + ((index - 1) % kLetters)));
  return letters;
}

}  // namespace opengdd
