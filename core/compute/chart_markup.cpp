// A chart as SVG and as HTML.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/compute/chart_layout.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

std::string as_markup_text(std::string_view text) { return escape_xml(one_line(text)); }

/// Each stands out on white and on black. Lines differ in their dashes too, for those who see few colors.
constexpr std::array<std::string_view, 6> kSeriesColors{"#3b8ede", "#dd7220", "#1f9e78", "#c562b0", "#a58d12", "#888"};
constexpr std::array<std::string_view, 5> kSeriesDashes{"none", "7 3", "2 3", "9 3 2 3", "4 4"};

std::string_view series_color(std::size_t series) { return kSeriesColors.at(series % kSeriesColors.size()); }

std::string line_style(std::size_t series) {
  return fmt::format(R"(stroke="{}" stroke-width="2" stroke-dasharray="{}")", series_color(series),
                     kSeriesDashes.at(series % kSeriesDashes.size()));
}

// In pixels. No font can be measured here, so a character's width is a generous guess.
constexpr double kCharacterWidth = 6.8;
constexpr double kLineHeight = 18;

double text_width(std::string_view text) { return kCharacterWidth * static_cast<double>(display_width(text)); }

double to_tenths(double pixels) { return std::round(pixels * 10) / 10 + 0.0; }

/// Draws from the top down: the legend, the frame with its data, and the axis below.
class PlotWriter {
 public:
  PlotWriter(const Chart& chart, int width) : chart_(chart), width_(width), right_(width - 24) {}

  void draw_lines() {
    const ChartAxis up = ChartAxis::of_cells(chart_, 6);
    const ChartAxis across = axis_of_rows(chart_, 0, most_ticks_across());
    draw_legend(up);
    draw_axis_at_left(up);
    draw_axis_below(across, chart_.row_title);
    for (std::size_t series = 0; series < chart_.columns.size(); ++series) draw_line(series, across, up);
  }

  void draw_bars() {
    const ChartAxis across = ChartAxis::of_cells(chart_, std::max(2, most_ticks_across() * 2 / 3));
    draw_legend(across);
    double widest = 0;
    for (const ChartValue& row : chart_.rows) widest = std::max(widest, text_width(chart_label(row)));
    left_ = std::min(widest, width_ * 0.4) + 10;
    const auto count = static_cast<double>(std::max<std::size_t>(chart_.rows.size(), 1));
    const auto series_count = static_cast<double>(std::max<std::size_t>(chart_.columns.size(), 1));
    const double band = std::min(10 + 8 * series_count, 900 / count);
    bottom_ = top_ + band * count;
    draw_axis_below(across, chart_.columns.size() == 1 ? chart_label(chart_.columns.front()) : "");

    const auto middle_of = [&](std::size_t row) { return top_ + band * (static_cast<double>(row) + 0.5); };
    for (std::size_t row = 0; row < chart_.rows.size(); row += static_cast<std::size_t>(std::ceil(13 / band)))
      draw_text(left_ - 6, middle_of(row) + 4, "end", chart_label(chart_.rows[row]), left_ - 9);
    const double thickness = band * 0.75 / series_count;
    for (std::size_t series = 0; series < chart_.columns.size(); ++series) {
      const double shift = thickness * (static_cast<double>(series) - (series_count - 1) / 2);
      std::string path;
      for (std::size_t row = 0; row < chart_.rows.size(); ++row) {
        if (const auto number = plotted_number(chart_.cells[row][series]))
          path += fmt::format("M{} {}H{}", x_of(across.position_of(0)), to_tenths(middle_of(row) + shift),
                              x_of(across.position_of(*number)));
      }
      draw_path(path, bar_style(series, thickness));
    }
  }

  /// `group` is the width of the outcomes that a bar adds up, or 0.
  void draw_chances(double group, bool is_whole) {
    const auto outcome = [&](std::size_t row) { return plotted_number(chart_.rows[row]).value_or(0); };
    double gap = chart_.rows.size() > 1 ? outcome(1) - outcome(0) : 1;
    for (std::size_t row = 2; row < chart_.rows.size(); ++row) gap = std::min(gap, outcome(row) - outcome(row - 1));
    const ChartAxis up = ChartAxis::of_cells(chart_, 5);
    const ChartAxis across = axis_of_rows(chart_, gap, most_ticks_across());
    const bool is_grouped = group > (is_whole ? 1 : 0);
    draw_text(0, 12, "start", is_grouped ? "chance, in steps of " + format_readable(group) : "chance", width_);
    top_ = kLineHeight + 10;
    draw_axis_at_left(up);
    draw_axis_below(across, chart_.row_title);
    if (chart_.rows.empty()) return;

    const double shift = is_grouped ? (group - (is_whole ? 1 : 0)) / 2 : 0;
    std::string path;
    for (std::size_t row = 0; row < chart_.rows.size(); ++row)
      path += fmt::format("M{} {}V{}", x_of(across.position_of(outcome(row) + shift)), y_of(0),
                          y_of(up.position_of(plotted_number(chart_.cells[row].front()).value_or(0))));
    const double room = x_of(across.position_of(outcome(0) + gap)) - x_of(across.position_of(outcome(0)));
    draw_path(path, bar_style(0, std::clamp(room * 0.8, 2.0, 60.0)));
  }

  std::string finish(std::string_view ink) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" )"
        R"(aria-label="{2}" font-family="sans-serif" font-size="12" fill="currentColor"{3}>{4}</svg>)",
        width_, std::ceil(height_), as_markup_text(description()),
        ink.empty() ? "" : fmt::format(R"( color="{}")", ink), body_);
  }

 private:
  struct Point {
    double x;
    double y;
  };

  int most_ticks_across() const { return std::max(2, static_cast<int>(width_ / 70)); }
  double x_of(double position) const { return to_tenths(left_ + position * (right_ - left_)); }
  double y_of(double position) const { return to_tenths(bottom_ - position * (bottom_ - top_)); }

  static std::string bar_style(std::size_t series, double thickness) {
    return fmt::format(R"(stroke="{}" stroke-width="{}")", series_color(series), std::max(to_tenths(thickness), 0.3));
  }

  /// For those who cannot see it.
  std::string description() const {
    if (chart_.kind == ChartKind::Chances) return "The chance of each outcome of " + chart_.row_title;
    std::vector<std::string> parts;
    for (std::size_t series = 0; series < chart_.columns.size(); ++series) {
      std::vector<double> numbers;
      for (const auto& row : chart_.cells) {
        if (const auto number = plotted_number(row[series])) numbers.push_back(*number);
      }
      std::string& part = parts.emplace_back(chart_label(chart_.columns[series]));
      if (numbers.empty()) continue;
      const auto [least, greatest] = std::minmax_element(numbers.begin(), numbers.end());
      part += fmt::format(", between {} and {}", format_readable(*least), format_readable(*greatest));
    }
    return fmt::format("Plot over {}: {}", chart_.row_title, join(parts, "; "));
  }

  void draw_path(std::string_view path, std::string_view style) {
    if (!path.empty()) body_ += fmt::format(R"(<path d="{}" fill="none" {}/>)", path, style);
  }

  void draw_rules(std::string_view path) { draw_path(path, R"(stroke="currentColor" stroke-opacity=".18")"); }

  void draw_text(double x, double y, std::string_view anchor, std::string_view text, double room) {
    std::string fitted(text);
    for (std::size_t most = std::min<std::size_t>(text.size(), 400); most > 1 && text_width(fitted) > room;)
      fitted = shortened(text, --most);
    body_ += fmt::format(R"(<text x="{}" y="{}" text-anchor="{}">{}</text>)", to_tenths(x), to_tenths(y), anchor,
                         as_markup_text(fitted));
  }

  void draw_legend(const ChartAxis& axis) {
    constexpr double kSampleWidth = 26;
    Point next{0, 12};
    const auto place = [&](std::string_view label, double indent) {
      if (next.x > 0 && next.x + indent + text_width(label) > width_) next = {0, next.y + kLineHeight};
      draw_text(next.x + indent, next.y, "start", label, width_ - indent);
      return std::exchange(next, {next.x + indent + text_width(label) + 14, next.y});
    };
    const bool is_lines = chart_.kind == ChartKind::Lines;
    // One set of bars is named under its axis, and its rows here.
    if (!is_lines && chart_.columns.size() == 1) place(chart_.row_title, 0);
    for (std::size_t series = 0; series < chart_.columns.size() && (is_lines || chart_.columns.size() > 1); ++series) {
      const Point at = place(chart_label(chart_.columns[series]), kSampleWidth);
      draw_path(fmt::format("M{} {}h20", to_tenths(at.x), at.y - 4),
                is_lines ? line_style(series) : bar_style(series, 9));
    }
    if (axis.is_logarithmic()) place("(logarithmic scale)", 0);
    top_ = next.y + (is_lines ? 16 : 8);
  }

  void draw_axis_at_left(const ChartAxis& axis) {
    bottom_ = top_ + std::clamp(width_ * 0.36, 150.0, 240.0);
    for (const auto& tick : axis.ticks()) left_ = std::max(left_, text_width(tick.label) + 10);
    std::string rules;
    for (const auto& [position, label] : axis.ticks()) {
      rules += fmt::format("M{} {}H{}", x_of(0), y_of(position), x_of(1));
      draw_text(left_ - 6, y_of(position) + 4, "end", label, width_);
    }
    draw_rules(rules);
  }

  void draw_axis_below(const ChartAxis& axis, std::string_view title) {
    std::string rules;
    double free_from = 0;
    for (const auto& [position, label] : axis.ticks()) {
      rules += fmt::format("M{} {}V{}", x_of(position), y_of(1), y_of(0) + 4);
      const double half = text_width(label) / 2;
      const double x = std::min(x_of(position), width_ - half);
      if (x - half < free_from) continue;
      draw_text(x, bottom_ + 17, "middle", label, width_);
      free_from = x + half + 4;
    }
    draw_rules(rules);
    height_ = bottom_ + (title.empty() ? 24 : 40);
    if (!title.empty()) draw_text((left_ + right_) / 2, bottom_ + 35, "middle", title, right_ - left_);
  }

  /// Of the points that share a column of pixels, only the ends and the extremes show.
  static std::string path_through(const std::vector<Point>& points) {
    std::string path;
    for (auto first = points.begin(); first != points.end();) {
      const auto end = std::find_if(first, points.end(), [&](Point point) { return point.x >= first->x + 2; });
      const auto [top, bottom] = std::minmax_element(first, end, [](Point a, Point b) { return a.y < b.y; });
      std::array shown{first, std::min(top, bottom), std::max(top, bottom), end - 1};
      std::for_each(shown.begin(), std::unique(shown.begin(), shown.end()),
                    [&](auto point) { path += fmt::format("{}{} {}", path.empty() ? 'M' : ' ', point->x, point->y); });
      first = end;
    }
    return path;
  }

  /// A cell with no result leaves a gap.
  void draw_line(std::size_t series, const ChartAxis& across, const ChartAxis& up) {
    constexpr std::size_t kMostDots = 40;
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t row = 0; row < chart_.rows.size(); ++row) {
      if (const auto x = plotted_number(chart_.rows[row])) order.emplace_back(*x, row);
    }
    std::sort(order.begin(), order.end());
    std::vector<std::vector<Point>> runs(1);
    for (const auto& [x, row] : order) {
      if (const auto y = plotted_number(chart_.cells[row][series])) {
        runs.back().push_back({x_of(across.position_of(x)), y_of(up.position_of(*y))});
      } else if (!runs.back().empty()) {
        runs.emplace_back();
      }
    }
    std::string line;
    std::string dots;
    for (const std::vector<Point>& run : runs) {
      line += path_through(run);
      if (run.size() > 1 && order.size() > kMostDots) continue;
      for (const Point point : run) dots += fmt::format("M{} {}h0", point.x, point.y);
    }
    draw_path(line, line_style(series) + R"( stroke-linejoin="round")");
    draw_path(dots, bar_style(series, 6) + R"( stroke-linecap="round")");
  }

  const Chart& chart_;
  double width_;
  double height_ = 0;
  // The frame that holds the data.
  double left_ = 0;
  double right_;
  double top_ = 0;
  double bottom_ = 0;
  std::string body_;
};

std::string table_html(const Chart& chart) {
  constexpr double kDeepestShade = 8;
  const bool is_grid = chart.kind == ChartKind::Grid;
  const auto heading = [](std::string_view scope, const ChartValue& value) {
    return fmt::format(R"(<th scope="{}">{}</th>)", scope, as_markup_text(chart_label(value, Digits::Full)));
  };
  std::string html = "<table>";
  if (is_grid)
    html += fmt::format("<caption>{}, with {} across</caption>", as_markup_text(chart.cell_title),
                        as_markup_text(chart.column_title));
  html += "<thead><tr>" + heading("col", chart.row_title);
  for (const ChartValue& column : chart.columns) html += heading("col", column);
  html += "</tr></thead><tbody>";
  const auto shades = chart_shades(chart);
  for (std::size_t row = 0; row < chart.rows.size(); ++row) {
    html += "<tr>" + heading("row", chart.rows[row]);
    for (std::size_t column = 0; column < chart.columns.size(); ++column) {
      const long shade = is_grid ? std::lround(shades[row][column].value_or(0) * kDeepestShade) : 0;
      html += fmt::format("<td{}>{}</td>", shade == 0 ? "" : fmt::format(R"( class="shade-{}")", shade),
                          as_markup_text(chart_label(chart.cells[row][column])));
    }
    html += "</tr>";
  }
  return html + "</tbody></table>";
}

}  // namespace

std::string chart_svg(const Chart& chart, int width, std::string_view ink) {
  const GroupedChances grouped = chart.kind == ChartKind::Chances ? group_chances(chart) : GroupedChances();
  PlotWriter writer(chart.kind == ChartKind::Chances ? grouped.chart : chart, width);
  switch (chart.kind) {
    case ChartKind::Lines: writer.draw_lines(); break;
    case ChartKind::Chances: writer.draw_chances(grouped.width, grouped.is_whole); break;
    default: writer.draw_bars();
  }
  return writer.finish(ink);
}

std::string chart_html(const Chart& chart, int width) {
  return fmt::format(R"(<figure class="opengdd-chart">{}</figure>)",
                     is_plot(chart) ? chart_svg(chart, width) : table_html(chart));
}

}  // namespace opengdd
