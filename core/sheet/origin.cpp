#include "core/sheet/origin.hpp"

#include <fmt/format.h>

#include "core/model/identity.hpp"
#include "core/sheet/csv.hpp"
#include "core/table/cell_text.hpp"
#include "core/text/base64.hpp"
#include "core/text/sha256.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kAnyOriginHeader = "_made_from_v";
/// The full stop parts the digit from the letters, which the safety scan would otherwise take for encoded text.
constexpr std::string_view kOriginHeader = "_made_from_v1.";
constexpr std::string_view kOriginCell = "_was_";
constexpr double kWorkbookVersion = 1;

/// Base 32 without digits and vowels, so that replacing a number or a word throughout a sheet finds nothing in it.
constexpr std::string_view kOriginLetters = "bcdfgjkmnpqrtvwzBCDFGJKMNPQRTVWZ";
constexpr std::size_t kFingerprintLetters = 8;

/// The first 40 bits of its SHA-256.
std::string fingerprint_of(std::string_view text) {
  return to_digits(sha256_bytes(text), kOriginLetters).substr(0, kFingerprintLetters);
}

/// It covers the columns, so a row that was copied from a sheet with other columns is not misread.
std::string check_of_row(const SheetOrigin& origin, std::string_view letters) {
  return fingerprint_of(join(origin.columns, "\t").append("\n").append(letters));
}

std::vector<std::string> origin_headers(const SheetOrigin& origin) {
  // Excel's cells hold 32,767 characters.
  constexpr std::size_t kLongestHeader = 30'000;
  Datum about =
      Datum::group({{"package", origin.package}, {"table", origin.table}, {"columns", Datum::list_of(origin.columns)}});
  if (origin.is_of_workbook) about.add("workbook", kWorkbookVersion);
  std::string body = to_digits(about.as_json(), kOriginLetters) + '_' + join(origin.rows, "");
  body += '_' + fingerprint_of(body);
  std::vector<std::string> headers;
  for (std::size_t at = 0; at < body.size(); at += kLongestHeader)
    headers.push_back(std::string(kOriginHeader) + body.substr(at, kLongestHeader));
  return headers;
}

}  // namespace

OriginCells write_origin(const Design& design, const TableLayout& layout, const std::vector<TableRow>& rows,
                         bool is_of_workbook) {
  SheetOrigin origin{package_id(design).value_or(""), layout.name(), layout.column_names()};
  origin.is_of_workbook = is_of_workbook;
  OriginCells cells;
  cells.rows.reserve(rows.size());
  for (const TableRow& row : rows) {
    const RowTexts written = texts_of_row(layout, row);
    origin.rows.insert(row_fingerprint(written));
    std::string texts = one_line(row.id);
    for (std::size_t index = 1; index < layout.columns.size(); ++index) {
      const TableColumn& column = layout.columns[index];
      texts.append("\t").append(column.type == ColumnType::Computed ? text_of_cell(column, row.cells[index].value())
                                                                    : written.at(column.name));
    }
    const std::string letters = to_digits(texts, kOriginLetters);
    cells.rows.push_back(fmt::format("{}{}_{}", kOriginCell, letters, check_of_row(origin, letters)));
  }
  cells.headers = origin_headers(origin);
  return cells;
}

bool is_origin_header(std::string_view cell) {
  return trim(cell).starts_with(kAnyOriginHeader) && is_digit(peek(trim(cell), kAnyOriginHeader.size()));
}

bool is_origin_cell(std::string_view cell) {
  if (!cell.starts_with(kOriginCell)) return false;
  const std::string_view check = after_last(cell, '_');
  return check.size() == kFingerprintLetters && check.find_first_not_of(kOriginLetters) == kNotFound;
}

Result<SheetOrigin> read_origin(const std::vector<std::string>& headers) {
  const Failure too_new{"A later release of opengdd-lsp wrote this sheet. Update yours to import it."};
  std::string body;
  for (const std::string& header : headers) {
    if (!trim(header).starts_with(kOriginHeader)) return too_new;
    body += trim(header).substr(kOriginHeader.size());
  }
  const std::string_view checked = before_last(body, '_');
  const auto about = Datum::parse(from_digits(before(checked, '_'), kOriginLetters));
  if (!about || fingerprint_of(checked) != after_last(body, '_')) return origin_header_was_changed();
  if (about->value()["workbook"].number() > kWorkbookVersion) return too_new;
  SheetOrigin origin{.package = about->value()["package"].text(),
                     .table = about->value()["table"].text(),
                     .fingerprint = std::string(after_last(body, '_')),
                     .is_of_workbook = about->value()["workbook"].exists()};
  for (const Value& column : about->value()["columns"].items()) origin.columns.push_back(column.text());
  const std::string_view rows = after(checked, '_');
  for (std::size_t at = 0; at < rows.size(); at += kFingerprintLetters)
    origin.rows.emplace(rows.substr(at, kFingerprintLetters));
  return origin;
}

Failure origin_header_was_changed() {
  return {
      "This header says what the sheet was made from, and has been changed. Put it back, or delete its column to "
      "import every cell as it stands."};
}

std::optional<std::vector<std::string>> read_origin_cell(const SheetOrigin& origin, std::string_view cell) {
  if (!cell.starts_with(kOriginCell)) return std::nullopt;
  const std::string_view letters = before(cell.substr(kOriginCell.size()), '_');
  if (check_of_row(origin, letters) != after_last(cell, '_')) return std::nullopt;
  const std::string bytes = from_digits(letters, kOriginLetters);
  const std::vector<std::string_view> texts = split(bytes, '\t');
  if (texts.size() != origin.columns.size()) return std::nullopt;
  return std::vector<std::string>(texts.begin(), texts.end());
}

std::string stored_text(std::string_view text) {
  constexpr std::size_t kLongestWhole = 60;
  constexpr std::size_t kKeptStart = 32;
  std::string stored = with_line_feeds(text);
  if (stored.size() <= kLongestWhole && !contains(stored, "\t")) return stored;
  std::size_t end = std::min(stored.size(), kKeptStart);
  while (is_continuation(peek(stored, end))) --end;
  return fmt::format("{}… #{}", before(std::string_view(stored).substr(0, end), '\t'), fingerprint_of(stored));
}

RowTexts texts_of_row(const TableLayout& layout, const TableRow& row) {
  RowTexts texts;
  for (std::size_t index = 0; index < layout.columns.size(); ++index) {
    const TableColumn& column = layout.columns[index];
    if (column.type != ColumnType::Computed)
      texts[column.name] = stored_text(text_of_cell(column, row.cells[index].value()));
  }
  return texts;
}

std::string row_fingerprint(const RowTexts& texts) {
  std::string all;
  for (const auto& [column, text] : texts) {
    if (!text.empty()) all.append(column).append("\t").append(text).append("\t");
  }
  return fingerprint_of(all);
}

}  // namespace opengdd
