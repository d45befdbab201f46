#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/text/numbers.hpp"

namespace opengdd {

/// A number, a truth, a text or a record's id; or nothing, where a formula has no result.
using ChartValue = std::variant<std::monostate, double, bool, std::string>;

enum class ChartKind {
  /// `table LIST: a, b`. The columns are the expressions' text.
  Table,
  /// `table LIST, LIST: a`. The columns are the second list's items.
  Grid,
  /// `plot LIST: a, b` over numbers. The rows are the numbers, and the columns the expressions' text.
  Lines,
  /// The same over records or texts.
  Bars,
  /// `plot ROLL`. The rows are the outcomes, least first, and the one column has their chances.
  Chances,
};

/// What a `table` or `plot` line shows.
struct Chart {
  ChartKind kind = ChartKind::Table;
  /// What the rows are: the item's name, the list's text where it has none, or a roll's text.
  std::string row_title;
  /// For a grid, the same of its columns, and its expression's text.
  std::string column_title;
  std::string cell_title;

  std::vector<ChartValue> rows;
  std::vector<ChartValue> columns;
  /// For each row, a value for each column.
  std::vector<std::vector<ChartValue>> cells;

  bool operator==(const Chart&) const = default;
};

inline bool is_plot(const Chart& chart) { return chart.kind != ChartKind::Table && chart.kind != ChartKind::Grid; }

/// For people, on one line. Empty for no result.
std::string chart_label(const ChartValue& value, Digits digits = Digits::Brief);
/// How deeply to shade each cell of a grid, from 0 for the least to 1 for the greatest. Nothing for what is no number.
std::vector<std::vector<std::optional<double>>> chart_shades(const Chart& chart);

/// For a fixed-width font, with a line break after each line. A plot is drawn in characters.
std::string chart_text(const Chart& chart);

constexpr int kUsualChartWidth = 640;

/// A plot as a whole `<svg>`, laid out for `width` pixels. It needs no style sheet, and its ink is `currentColor`, so
/// it suits light and dark. An image inherits no color, and names its `ink`.
std::string chart_svg(const Chart& chart, int width = kUsualChartWidth, std::string_view ink = "");
/// A `<figure class="opengdd-chart">` that holds the plot or a `<table>`, for chart.css.
std::string chart_html(const Chart& chart, int width = kUsualChartWidth);

}  // namespace opengdd
