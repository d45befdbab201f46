#include "core/table/table_lines.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "core/table/cell_text.hpp"
#include "core/table/listing.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kResultArrow = "→";
/// Each letter after a backslash stands for the character below it.
constexpr std::string_view kEscapeLetters = "|\\nrts";
constexpr std::string_view kEscaped = "|\\\n\r\t ";
constexpr std::size_t kEscapeDigits = 4;

/// A backslash that starts no escape stands for itself.
std::string unescaped_cell(std::string_view text) {
  std::string plain;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char letter = text[offset] == '\\' ? peek(text, offset + 1) : '\0';
    const std::string_view digits = letter == 'u' ? text.substr(offset + 2, kEscapeDigits) : "";
    const auto scalar = digits.size() == kEscapeDigits ? parse_unsigned(digits, 16) : std::nullopt;
    if (const std::size_t index = kEscapeLetters.find(letter); index != kNotFound) {
      plain += kEscaped[index];
      ++offset;
    } else if (scalar) {
      append_scalar(plain, *scalar);
      offset += kEscapeDigits + 1;
    } else {
      plain += text[offset];
    }
  }
  return plain;
}

}  // namespace

std::string escaped_cell(std::string_view text) {
  std::string escaped;
  for (std::size_t offset = 0; offset < text.size();) {
    const auto [value, size] = scalar_at(text, offset);
    const bool is_outer_space = is_white_space(value) && (offset == 0 || offset + size == text.size());
    const bool is_control = value < ' ' || (value >= 0x7F && value < 0xA0) || value == 0x2028 || value == 0x2029;
    if (!is_outer_space && !is_control && value != '|' && value != '\\') {
      append_scalar(escaped, value);
    } else if (const std::size_t index = kEscaped.find(text[offset]); index != kNotFound) {
      escaped.append("\\").push_back(kEscapeLetters[index]);
    } else {
      escaped += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(value));
    }
    offset += size;
  }
  return escaped;
}

std::string written_text_of(const TableColumn& column, const Value& value) {
  if (column.type == ColumnType::Computed) return value.exists() ? text_of_result(column, value) : "";
  if (value.is_number() && !column.is_percent) return format_readable(value.number(), Digits::Full);
  return shown_text_of_cell(column, value);
}

std::string without_result(const TableColumn& column, std::string_view text) {
  return std::string(column.is_numeric() ? trim(text.substr(0, text.find(kResultArrow))) : text);
}

std::vector<AlignedLine> write_text_table(const TableLayout& layout, const std::vector<TableRow>& rows) {
  std::vector<std::vector<std::string>> cells(rows.size() + 1);
  std::vector<Align> aligns;
  for (const TableColumn& column : layout.columns) {
    const std::size_t index = aligns.size();
    cells[0].push_back(escaped_cell(column.name));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::string& cell =
          cells[row + 1].emplace_back(escaped_cell(written_text_of(column, rows[row].cells[index].value())));
      if (!rows[row].results.contains(index)) continue;
      const std::string result = text_of_result(column, rows[row].in_force(index));
      cell = column.formula.empty() ? std::string(trim(fmt::format("{} {} {}", cell, kResultArrow, result))) : result;
    }
    aligns.push_back(column.is_numeric() ? Align::Right : Align::Left);
  }
  return align_columns(cells, aligns, " | ");
}

std::vector<TextCell> cells_of_line(std::string_view line) {
  std::vector<TextCell> cells;
  for (std::size_t begin = 0, end = 0; begin <= line.size(); begin = ++end) {
    while (end < line.size() && line[end] != '|') end += line[end] == '\\' && end + 1 < line.size() ? 2 : 1;
    const std::string_view text = trim(Span(begin, end).in(line));
    cells.push_back({Span::within(line, text), unescaped_cell(text)});
  }
  return cells;
}

}  // namespace opengdd
