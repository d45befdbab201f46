#include "core/sheet/sheet.hpp"

#include "core/model/datum.hpp"
#include "core/sheet/header.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kSaveAsCsv = "In your spreadsheet program, save it as CSV UTF-8.";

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

Failure not_unicode(const Sheet& sheet) {
  const std::string cause = fmt::format("This text is not Unicode, so its accents cannot be trusted. {}", kSaveAsCsv);
  for (const SheetRow& row : sheet.rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      // The letters in front keep a cell's first bytes from passing for a byte order mark.
      if (decode_text("xx" + row.cells[column]).encoding == Encoding::Unknown)
        return {sheet.fault_at(row.number, column, cause)};
    }
  }
  return {fmt::format("row {}: {}", sheet.header.number, cause)};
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
  std::erase_if(sheet.rows, [](const SheetRow& row) { return row.count_filled() == 0; });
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

/// Each cell of a merged range gets its value. A heading or a label that is merged across its row stays one cell.
Result<> spread_merged_cells(Sheet& sheet) {
  std::size_t work = 0;
  for (const MergedCells& merge : sheet.merges) {
    auto row = std::ranges::lower_bound(sheet.rows, merge.first_row, {}, &SheetRow::number);
    if (row == sheet.rows.end() || row->number != merge.first_row || merge.first_column >= sheet.header.width) continue;
    const std::string value = row->cells[merge.first_column];
    const bool starts_row = std::ranges::all_of(std::span(row->cells).first(merge.first_column), is_empty_cell);
    const std::size_t end = std::min((starts_row ? merge.first_column : merge.last_column) + 1, sheet.header.width);
    for (; row != sheet.rows.end() && row->number <= merge.last_row; ++row) {
      work += sheet.header.width + (end * value.size());
      if (work > kMostSheetBytes) return Failure{"It has too many merged cells. Split it."};
      for (std::size_t column = merge.first_column; column < end; ++column) {
        if (row->cells[column].empty() && (column == merge.first_column || !sheet.header_of(column).empty()))
          row->cells[column] = value;
      }
    }
  }
  return {};
}

/// In a tab, no stray separator can have put them there.
void pass_over_side_notes(Sheet& sheet) {
  std::set<std::size_t> columns;
  for (SheetRow& row : sheet.rows) {
    for (std::size_t column = sheet.header.width; column < row.cells.size(); ++column) {
      if (!is_empty_cell(row.cells[column])) columns.insert(column);
    }
    row.cells.resize(sheet.header.width);
  }
  std::erase_if(sheet.rows, [](const SheetRow& row) { return row.count_filled() == 0 && row.origin.empty(); });
  for (const std::size_t column : columns) sheet.notes.push_back(sheet.passed_over(column, "it has no header"));
}

}  // namespace

std::string Sheet::column_name(std::size_t column) const {
  return column_letters(column) + (header_of(column).empty() ? "" : fmt::format(" ({})", shortened(header_of(column))));
}

std::string Sheet::fault_at(std::size_t row, std::size_t column, std::string_view cause) const {
  if (row == 0) return fmt::format("column {}: {}", column_name(column), cause);
  if (!tab.empty())
    return fmt::format("cell {}: {}", column_name(column).insert(column_letters(column).size(), std::to_string(row)),
                       cause);
  if (!is_laid_over_rows()) return fmt::format("row {}, column {}: {}", row, column_name(column), cause);
  return fmt::format("`{}` of `{}`: {}", header_of(column), plain_text_of(rows[row - 1].cells.back()), cause);
}

std::string Sheet::passed_over(std::size_t column, std::string_view why) const {
  return fmt::format("Column {} is passed over: {}.", column_name(column), why);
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

Result<> RowGatherer::add(SheetRow row) {
  while (!row.cells.empty() && is_empty_cell(row.cells.back())) row.cells.pop_back();
  if (row.cells.empty()) return {};
  row.cells.shrink_to_fit();
  const auto is_ours = [](const std::string& cell) { return is_origin_header(cell) || is_origin_cell(cell); };
  width = std::max(width, row.cells.size() - static_cast<std::size_t>(std::ranges::count_if(row.cells, is_ours)));
  rows.push_back(std::move(row));
  // The header is not counted.
  const std::size_t count = rows.size() - 1;
  if (count <= kMostSheetRows && width <= kMostSheetColumns && count * width <= kMostSheetCells) return {};
  return Failure{fmt::format("row {}: A sheet can have at most {} rows, {} columns and {} cells. Split it.",
                             rows.back().number, kMostSheetRows, kMostSheetColumns, kMostSheetCells)};
}

Result<> find_header(Sheet& sheet, const std::vector<std::string>& expected) {
  take_header(sheet, expected);
  sheet.header.width = sheet.header.cells.size();
  // Luban keeps the first column for `##var`, `##type` and the marks that switch rows off.
  if (is_one_of(sheet.header_of(0), {"##", "##var"}) && sheet.header.count_filled() > 1) sheet.header.cells[0].clear();
  for (SheetRow& row : sheet.rows) row.cells.resize(std::max(row.cells.size(), sheet.header.width));
  auto found = take_origin(sheet);
  if (!found || sheet.tab.empty()) return found;
  pass_over_side_notes(sheet);
  return spread_merged_cells(sheet);
}

Result<Sheet> read_sheet(std::string bytes, const std::vector<std::string>& expected) {
  const DecodedText decoded = decode_text(bytes);
  const bool is_unicode = decoded.encoding != Encoding::Unknown;
  std::string_view text = is_unicode ? decoded.text : bytes;
  // A file that went through two programs can have two marks.
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (const auto checked = check_is_delimited(text); !checked) return checked.error();
  const char separator = take_separator(text);
  const bool quotes_always = separator != '\t' || is_laid_out_as_ours(bytes);
  CsvReader reader(text, separator, quotes_always ? Quoting::Always : Quoting::AsInTsvFiles);
  RowGatherer gatherer;
  while (auto row = reader.next()) {
    if (const auto added = gatherer.add(*std::move(row)); !added) return added.error();
  }
  if (reader.failure()) return *reader.failure();
  if (gatherer.rows.empty()) return Failure{"It is empty. Its first row should name the columns."};
  Sheet sheet{
      .rows = std::move(gatherer.rows), .separator = separator, .is_laid_out_as_ours = is_laid_out_as_ours(bytes)};
  const auto found = find_header(sheet, expected);
  if (!is_unicode) return not_unicode(sheet);
  return found.map([&] { return std::move(sheet); });
}

}  // namespace opengdd
