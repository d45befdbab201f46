#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/compute/chart_layout.hpp"
#include "core/text/aligned_text.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::string_view kLogarithmicNote = "The scale is logarithmic.\n";

std::string aligned(const TextRows& rows, const std::vector<Align>& aligns, std::string_view gap = "  ") {
  std::string text;
  for (const AlignedLine& line : align_columns(rows, aligns, gap)) text.append(line.text).append("\n");
  return text;
}

std::string repeated(std::string_view part, std::size_t count) {
  std::string text;
  while (count-- > 0) text += part;
  return text;
}

std::size_t slot_at(double position, std::size_t last) {
  return static_cast<std::size_t>(std::lround(position * static_cast<double>(last)));
}

Align align_of(const ChartValue& value) {
  return std::holds_alternative<std::string>(value) ? Align::Left : Align::Right;
}

std::string table_text(const Chart& chart) {
  TextRows rows{{one_line(chart.row_title)}};
  for (const ChartValue& column : chart.columns) rows.front().push_back(chart_label(column, Digits::Full));
  std::vector<Align> aligns(chart.columns.size() + 1, Align::Right);
  for (std::size_t index = 0; index < chart.rows.size(); ++index) {
    auto& row = rows.emplace_back(1, chart_label(chart.rows[index], Digits::Full));
    aligns.front() = align_of(chart.rows[index]);
    for (const ChartValue& cell : chart.cells[index]) {
      if (align_of(cell) == Align::Left) aligns[row.size()] = Align::Left;
      row.push_back(chart_label(cell));
    }
  }
  if (chart.kind != ChartKind::Grid) return aligned(rows, aligns);
  return one_line(fmt::format("{}, with {} across", chart.cell_title, chart.column_title)) + '\n' +
         aligned(rows, aligns);
}

/// A negative number's bar runs left from zero.
std::string bar_text(const ChartAxis& axis, const ChartValue& value) {
  constexpr std::size_t kLongest = 40;
  const std::size_t zero = slot_at(axis.position_of(0), kLongest);
  const std::size_t end = slot_at(axis.position_of(plotted_number(value).value_or(0)), kLongest);
  return std::string(std::min(zero, end), ' ') + repeated("█", std::max(zero, end) - std::min(zero, end));
}

std::string bars_text(const Chart& chart) {
  const ChartAxis axis = ChartAxis::of_cells(chart, 10);
  const bool has_several = chart.columns.size() != 1;
  TextRows rows{{one_line(chart.row_title), has_several ? "" : chart_label(chart.columns.front())}};
  for (std::size_t index = 0; index < chart.rows.size(); ++index) {
    for (std::size_t column = 0; column < chart.columns.size(); ++column) {
      const ChartValue& cell = chart.cells[index][column];
      auto& row = rows.emplace_back(1, column == 0 ? chart_label(chart.rows[index], Digits::Full) : "");
      if (has_several) row.push_back(chart_label(chart.columns[column]));
      row.insert(row.end(), {chart_label(cell), bar_text(axis, cell)});
    }
  }
  return aligned(rows, has_several ? std::vector{Align::Left, Align::Left, Align::Right}
                                   : std::vector{Align::Left, Align::Right})
      .append(axis.is_logarithmic() ? kLogarithmicNote : "");
}

std::string chances_text(const Chart& roll) {
  const auto [chart, width, is_whole] = group_chances(roll);
  const ChartAxis axis = ChartAxis::of_cells(chart, 10);
  TextRows rows{{shortened(one_line(chart.row_title), 30), "chance"}};
  for (std::size_t index = 0; index < chart.rows.size(); ++index) {
    std::string label = chart_label(chart.rows[index], Digits::Full);
    const double next = plotted_number(chart.rows[index]).value_or(0) + width;
    if (width > 0 && index + 1 == chart.rows.size()) {
      label += " or more";
    } else if (width > 0 && index == 0) {
      label = "under " + format_readable(next, Digits::Full);
    } else if (width > (is_whole ? 1 : 0)) {
      label += (is_whole ? " to " : " to under ") + format_readable(is_whole ? next - 1 : next, Digits::Full);
    }
    const ChartValue& cell = chart.cells[index].front();
    rows.push_back({label, chance_label(plotted_number(cell).value_or(0)), bar_text(axis, cell)});
  }
  return aligned(rows, {Align::Right, Align::Right});
}

std::string lines_text(const Chart& chart) {
  constexpr std::size_t kLastColumn = 60;
  constexpr std::size_t kMostRowsListed = 30;
  constexpr std::array<std::string_view, 6> kMarks{"●", "○", "×", "+", "■", "□"};
  const ChartAxis across = axis_of_rows(chart, 0, 6);
  const ChartAxis up = ChartAxis::of_cells(chart, 5);
  const std::size_t steps = std::max<std::size_t>(up.ticks().size(), 2) - 1;
  const std::size_t last_line = steps * std::max<std::size_t>(2, 12 / steps);

  std::vector canvas(last_line + 1, std::vector<std::string_view>(kLastColumn + 1, " "));
  std::vector<std::string> legend;
  for (std::size_t column = 0; column < chart.columns.size(); ++column) {
    const std::string_view mark = kMarks.at(column % kMarks.size());
    legend.push_back(fmt::format("{} {}", mark, chart_label(chart.columns[column])));
    for (std::size_t row = 0; row < chart.rows.size(); ++row) {
      const auto x = plotted_number(chart.rows[row]);
      const auto y = plotted_number(chart.cells[row][column]);
      if (x && y)
        canvas[last_line - slot_at(up.position_of(*y), last_line)][slot_at(across.position_of(*x), kLastColumn)] = mark;
    }
  }
  TextRows rows;
  for (const auto& line : canvas) rows.push_back({"", "│" + join(line, "")});
  for (const auto& [position, label] : up.ticks()) rows[last_line - slot_at(position, last_line)].front() = label;
  std::vector<std::string_view> rule(kLastColumn + 1, "─");
  std::string labels;
  for (const auto& [position, label] : across.ticks()) {
    const std::size_t slot = slot_at(position, kLastColumn);
    if (labels.size() > slot) continue;
    rule[slot] = "┬";
    labels.append(slot + 1 - labels.size(), ' ').append(label);
  }
  rows.push_back({"", "└" + join(rule, "") + ' ' + one_line(chart.row_title)});
  rows.push_back({"", labels});
  std::string text = join(legend, "   ") + '\n' + aligned(rows, {Align::Right}, " ");
  text.append(up.is_logarithmic() ? kLogarithmicNote : "");
  return chart.rows.size() > kMostRowsListed ? text : text + '\n' + table_text(chart);
}

}  // namespace

std::string chart_text(const Chart& chart) {
  switch (chart.kind) {
    case ChartKind::Lines: return lines_text(chart);
    case ChartKind::Bars: return bars_text(chart);
    case ChartKind::Chances: return chances_text(chart);
    default: return table_text(chart);
  }
}

}  // namespace opengdd
