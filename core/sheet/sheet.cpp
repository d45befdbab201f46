#include "core/sheet/sheet.hpp"

#include "core/model/datum.hpp"
#include "core/sheet/other_rows.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kSaveAsCsv = "In your spreadsheet program, save it as CSV UTF-8.";

/// Excel's, LibreOffice's and Numbers' are ZIP files. The others are Excel 97's, Gnumeric's, and flat XML.
bool is_workbook(std::string_view bytes) {
  constexpr std::array<std::string_view, 4> kSignatures{"PK\x03\x04", "\xD0\xCF\x11\xE0", "\x1F\x8B", "<?xml"};
  return std::ranges::any_of(kSignatures, [&](std::string_view signature) { return bytes.starts_with(signature); });
}

/// A web page or JSON has commas and lines, and so would pass for a sheet.
Result<> check_is_delimited(std::string_view text) {
  constexpr std::array<std::string_view, 4> kOpeners{"<html", "<!doctype", "<table", "<?xml"};
  text = trim(text);
  const auto opens = [&](std::string_view opener) {
    return equals_ignoring_case(text.substr(0, opener.size()), opener);
  };
  if (std::ranges::any_of(kOpeners, opens)) return Failure{fmt::format("It is a web page or XML. {}", kSaveAsCsv)};
  if ((!text.starts_with('[') && !text.starts_with('{')) || !Datum::parse(text)) return {};
  return Failure{"It is JSON. Import a CSV or TSV file, such as `opengdd-lsp table --format csv` writes."};
}

bool is_empty_cell(const std::string& cell) { return trim(cell).empty(); }

std::size_t count_filled(const SheetRow& row) { return row.texts().size(); }

/// Takes Excel's `sep=;` line off the text, if it has one.
char take_separator(std::string_view& text) {
  constexpr std::string_view kHint = "sep=";
  const std::string_view line = text.substr(0, line_end(text, 0));
  if (line.size() != kHint.size() + 1 || !equals_ignoring_case(line.substr(0, kHint.size()), kHint) ||
      is_one_of(line.substr(kHint.size()), {"\"", " ", {"\0", 1}}))
    return likeliest_separator(text);
  text.remove_prefix(skip_line_break(text, line.size()));
  return line.back();
}

Result<std::vector<SheetRow>> filled_rows(CsvReader reader) {
  std::vector<SheetRow> rows;
  std::size_t width = 0;
  while (auto row = reader.next()) {
    while (!row->cells.empty() && is_empty_cell(row->cells.back())) row->cells.pop_back();
    if (row->cells.empty()) continue;
    row->cells.shrink_to_fit();
    const auto is_ours = [](const std::string& cell) { return is_origin_header(cell) || is_origin_cell(cell); };
    width = std::max(width, row->cells.size() - static_cast<std::size_t>(std::ranges::count_if(row->cells, is_ours)));
    rows.push_back(std::move(*row));
    if (rows.size() > kMostSheetRows || width > kMostSheetColumns || rows.size() * width > kMostSheetCells) {
      return Failure{fmt::format("row {}: A sheet can have at most {} rows, {} columns and {} cells. Split it.",
                                 rows.back().number, kMostSheetRows, kMostSheetColumns, kMostSheetCells)};
    }
  }
  if (reader.failure()) return *reader.failure();
  if (rows.empty()) return Failure{"It is empty. Its first row should name the columns."};
  return rows;
}

bool has_words(std::string_view cell) {
  return std::ranges::any_of(cell, [](char c) { return is_alpha(c) || !is_ascii(c); }) && !is_cell_number(cell);
}

bool is_all_words(const SheetRow& row) { return std::ranges::all_of(row.texts(), has_words); }

/// `width` is that of the fullest row near the top.
bool is_title(const SheetRow& row, const SheetRow& next, std::size_t width) {
  const std::size_t filled = count_filled(row);
  if (filled * 2 <= width) return true;
  if (is_row_of_types(row) && !is_row_of_types(next) && is_all_words(next)) return true;
  // As in "Exported:, 2024-05-01".
  const bool stands_apart =
      next.number > row.number + 1 || !is_all_words(row) || trim(row.cells.front()).ends_with(':');
  return stands_apart && filled <= count_filled(next) && (filled < count_filled(next) || !is_all_words(row)) &&
         is_all_words(next);
}

std::size_t header_index(const std::vector<SheetRow>& rows, const std::vector<std::string>& expected) {
  constexpr std::size_t kMostTitleRows = 20;
  const std::span<const SheetRow> top = std::span(rows).first(std::min(rows.size(), kMostTitleRows + 1));
  const auto ours =
      std::ranges::find_if(top, [](const SheetRow& row) { return std::ranges::any_of(row.cells, is_origin_header); });
  if (ours != top.end()) return static_cast<std::size_t>(ours - top.begin());
  std::set<std::string> names;
  std::ranges::transform(expected, std::inserter(names, names.end()), folded_name);
  const auto count_expected = [&](const SheetRow& row) {
    return std::ranges::count_if(row.cells, [&](const std::string& cell) { return names.contains(folded_name(cell)); });
  };
  const std::size_t width = count_filled(*std::ranges::max_element(top, {}, count_filled));
  std::size_t index = 0;
  for (; index + 1 < top.size(); ++index) {
    const bool is_expected =
        count_expected(top[index]) >= std::ssize(top[index].cells) / 2 + 1 && count_filled(top[index]) > 1;
    if (is_expected || !is_title(top[index], top[index + 1], width)) break;
  }
  if (count_expected(top[index]) > 0) return index;
  const auto best = std::ranges::max_element(top, {}, count_expected);
  const bool is_lone_header = count_filled(*best) == 1 && is_one_of(folded_name(best->cells.back()), {"id", "name"});
  return count_expected(*best) >= (width == 1 || is_lone_header ? 1 : 2) ? static_cast<std::size_t>(best - top.begin())
                                                                         : index;
}

Failure not_unicode(const Sheet& sheet, const std::vector<SheetRow>& rows) {
  const std::string cause = fmt::format("This text is not Unicode, so its accents cannot be trusted. {}", kSaveAsCsv);
  for (const SheetRow& row : rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      // The letters in front keep a cell's first bytes from passing for a byte order mark.
      if (decode_text("xx" + row.cells[column]).encoding == Encoding::Unknown)
        return {(row.number > sheet.header.number ? sheet : Sheet()).fault_at(row.number, column, cause)};
    }
  }
  return {fmt::format("It is not Unicode. {}", kSaveAsCsv)};
}

/// Without its header, an old sheet would pass for one from elsewhere, and undo what has changed since.
Result<> check_for_lost_origin(const Sheet& sheet) {
  for (const SheetRow& row : sheet.rows) {
    const auto cell = std::ranges::find_if(row.cells, is_origin_cell);
    if (cell == row.cells.end()) continue;
    return Failure{sheet.fault_at(sheet.header.number, static_cast<std::size_t>(cell - row.cells.begin()),
                                  origin_header_was_changed().reason)};
  }
  return {};
}

/// Moves the origin out of its columns, which keep their places so that messages name the right letters.
Result<> take_origin(Sheet& sheet) {
  std::vector<std::string> headers;
  for (std::size_t column = 0; column < sheet.header.cells.size(); ++column) {
    if (!is_origin_header(sheet.header.cells[column])) continue;
    if (headers.empty()) sheet.origin_column = column;
    headers.push_back(std::exchange(sheet.header.cells[column], ""));
    for (SheetRow& row : sheet.rows) {
      const std::string cell = std::exchange(row.cells[column], "");
      if (headers.size() == 1) row.origin = trim(cell);
    }
  }
  if (headers.empty()) return check_for_lost_origin(sheet);
  std::erase_if(sheet.rows, [](const SheetRow& row) { return count_filled(row) == 0; });
  auto origin = read_origin(headers);
  if (!origin) return Failure{sheet.fault_at(sheet.header.number, sheet.origin_column, origin.error().reason)};
  sheet.origin = *std::move(origin);
  return {};
}

bool is_laid_out_as_ours(std::string_view bytes) {
  if (!bytes.starts_with(kByteOrderMark) || !bytes.ends_with("\r\n")) return false;
  bytes.remove_prefix(kByteOrderMark.size());
  return is_one_of(bytes.substr(0, bytes.find_first_of(",\t\r")), {kIdColumn, kKeyColumn});
}

std::string column_in_words(const Sheet& sheet, std::size_t column) {
  const std::string_view header = sheet.header_of(column);
  return column_letters(column) + (header.empty() ? "" : fmt::format(" ({})", shortened(header)));
}

}  // namespace

std::string Sheet::fault_at(std::size_t row, std::size_t column, std::string_view cause) const {
  if (row == 0) return fmt::format("column {}: {}", column_in_words(*this, column), cause);
  if (!is_laid_over_rows()) return fmt::format("row {}, column {}: {}", row, column_in_words(*this, column), cause);
  return fmt::format("`{}` of `{}`: {}", header_of(column), plain_text_of(rows[row - 1].cells.back()), cause);
}

std::string Sheet::passed_over(std::size_t column, std::string_view why) const {
  return fmt::format("Column {} is passed over: {}.", column_in_words(*this, column), why);
}

std::string_view Sheet::header_of(std::size_t column) const {
  return column < header.cells.size() ? plain_text_of(header.cells[column]) : "";
}

std::vector<std::string_view> Sheet::filled_cells(std::size_t column) const {
  std::vector<std::string_view> cells;
  for (const SheetRow& row : rows) {
    if (!is_empty_cell(row.cells[column])) cells.emplace_back(row.cells[column]);
  }
  return cells;
}

Result<Sheet> read_sheet(std::string bytes, const std::vector<std::string>& expected) {
  if (is_workbook(bytes)) return Failure{fmt::format("It is a workbook. {}", kSaveAsCsv)};
  if (bytes.size() > kMostSheetBytes)
    return Failure{fmt::format("A sheet can be at most {} MiB. Split it.", kMostSheetBytes / kMebibyte)};
  const DecodedText decoded = decode_text(bytes);
  const bool is_unicode = decoded.encoding != Encoding::Unknown;
  std::string_view text = is_unicode ? decoded.text : bytes;
  // A file that went through two programs can have two marks.
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (const auto checked = check_is_delimited(text); !checked) return checked.error();
  const char separator = take_separator(text);
  const bool quotes_always = separator != '\t' || is_laid_out_as_ours(bytes);
  auto read = filled_rows(CsvReader(text, separator, quotes_always ? Quoting::Always : Quoting::AsInTsvFiles));
  if (!read) return read.error();

  auto& rows = *read;
  const auto header = std::next(rows.begin(), static_cast<std::ptrdiff_t>(header_index(rows, expected)));
  Sheet sheet{.header = *header,
              .separator = separator,
              .has_titles = header != rows.begin(),
              .is_laid_out_as_ours = is_laid_out_as_ours(bytes)};
  if (!is_unicode) return not_unicode(sheet, rows);
  sheet.rows.assign(std::make_move_iterator(header + 1), std::make_move_iterator(rows.end()));
  sheet.header.width = sheet.header.cells.size();
  // Luban keeps the first column for `##var`, `##type` and the marks that switch rows off.
  if (is_one_of(sheet.header_of(0), {"##", "##var"}) && count_filled(sheet.header) > 1) sheet.header.cells[0].clear();
  for (SheetRow& row : sheet.rows) row.cells.resize(std::max(row.cells.size(), sheet.header.width));
  return take_origin(sheet).map([&] { return std::move(sheet); });
}

}  // namespace opengdd
