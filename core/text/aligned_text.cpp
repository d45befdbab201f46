#include "core/text/aligned_text.hpp"

#include <algorithm>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {

std::vector<AlignedLine> align_columns(const std::vector<std::vector<std::string>>& rows,
                                       const std::vector<Align>& aligns, std::string_view gap) {
  constexpr std::size_t kWidestPadded = 60;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::clamp(display_width(row[column]), widths[column], kWidestPadded);
  }
  std::vector<AlignedLine> lines(rows.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    auto& [text, cells] = lines[index];
    for (const std::string& cell : rows[index]) {
      const std::size_t column = cells.size();
      const std::size_t padding = widths[column] - std::min(widths[column], display_width(cell));
      const std::size_t in_front = column < aligns.size() && aligns[column] == Align::Right ? padding : 0;
      text.append(column == 0 ? "" : gap).append(in_front, ' ');
      cells.emplace_back(text.size(), text.size() + cell.size());
      text.append(cell).append(padding - in_front, ' ');
    }
    text.resize(skip_back_while(text, text.size(), is_blank));
    for (Span& cell : cells) cell = std::min(cell, Span::at(text.size()));
  }
  return lines;
}

MarkedLine mark_place(std::string_view text, Span place) {
  constexpr std::size_t kContext = 60;
  const Span line(line_begin(text, place.begin), line_end(text, place.begin));
  const std::size_t begin =
      skip_while(text, std::max<std::size_t>(line.begin + kContext, place.begin) - kContext, is_continuation);
  const std::size_t end = std::min(place.end, line.end);
  const std::string lead = (begin > line.begin ? "…" : "") + one_line(Span(begin, place.begin).in(text));
  const std::string marked = one_line(shortened(Span(place.begin, end).in(text), 2 * kContext));
  return {lead + marked + one_line(shortened(Span(end, line.end).in(text), kContext)),
          std::string(display_width(lead), ' '), std::string(std::max<std::size_t>(display_width(marked), 1), '^')};
}

}  // namespace opengdd
