#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/model/datum.hpp"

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

/// For a fixed-width font, with a line break after each line. A table or a grid is whole. A plot is drawn in
/// characters.
std::string chart_text(const Chart& chart);

/// One `<figure>` that holds an `<svg>` or a `<table>`, as JsonML: an element is `[tag, {attributes}, children...]`,
/// and a child is an element or a text. A package's text is only ever such a text, or an `aria-label`. It needs no
/// style sheet, and takes its ink from the surrounding text, so it suits light and dark.
Datum chart_elements(const Chart& chart);
/// The same as HTML.
std::string chart_html(const Chart& chart);
/// A plot as an SVG file, in inks that suit light and dark. Empty for a table or a grid.
std::string chart_svg(const Chart& chart);

}  // namespace opengdd
