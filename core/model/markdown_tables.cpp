#include "core/model/markdown_tables.hpp"

#include <vector>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// What stands before the first `|` is the first. `\|` is part of a cell.
std::vector<std::string> cells_of_markdown_row(std::string_view row) {
  std::vector<std::string> cells;
  for (const std::string_view part : split(row, '|')) {
    if (cells.empty() || !cells.back().ends_with('\\')) {
      cells.emplace_back(part);
    } else {
      cells.back().back() = '|';
      cells.back().append(part);
    }
  }
  return cells;
}

}  // namespace

std::string_view titles_above(const TextBuffer& chapter, std::size_t offset) {
  constexpr std::size_t kMostRows = 1000;
  const auto line_at = [&](std::size_t line) { return trim(chapter.line_span(line).in(chapter.text())); };
  std::size_t line = chapter.line_of(offset);
  for (std::size_t rows = 0; line > 0 && rows < kMostRows && line_at(line - 1).starts_with('|'); ++rows) --line;
  return line_at(line);
}

std::string row_in_words(std::string_view titles, std::string_view row) {
  const std::vector<std::string> cells = cells_of_markdown_row(row);
  std::vector<std::string> labels = cells_of_markdown_row(titles.starts_with('|') && titles != row ? titles : "");
  labels.resize(cells.size());
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string_view label = trim(labels[index]);
    if (const std::string_view cell = trim(cells[index]); !cell.empty())
      parts.push_back(std::string(label).append(label.empty() ? "" : ": ").append(cell));
  }
  return join(parts, "; ");
}

}  // namespace opengdd
