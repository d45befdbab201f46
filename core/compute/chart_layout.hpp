#pragma once

// What the text and the SVG of a plot have in common.

#include <optional>
#include <string>
#include <vector>

#include "core/compute/chart.hpp"

namespace opengdd {

/// A truth is plotted as 1 or 0.
std::optional<double> plotted_number(const ChartValue& value);

/// A scale from one round number to another.
class ChartAxis {
 public:
  struct Tick {
    /// From 0 to 1.
    double position;
    std::string label;
  };

  /// For a chart's cells. It is logarithmic where a linear one would flatten many of them. Bars start at zero.
  static ChartAxis of_cells(const Chart& chart, int most_ticks);
  /// Linear, and from exactly `low` to `high`.
  static ChartAxis between(double low, double high, bool is_whole, int most_ticks);

  bool is_logarithmic() const { return is_logarithmic_; }
  /// From 0 to 1. A logarithmic axis has zero at its start.
  double position_of(double number) const;
  const std::vector<Tick>& ticks() const { return ticks_; }

 private:
  static ChartAxis logarithmic(double least, double greatest, bool has_zero, int most_ticks);
  void add_linear_ticks(double step, bool is_percent);

  bool is_logarithmic_ = false;
  /// Powers of ten, if it is logarithmic.
  double low_ = 0;
  double high_ = 1;
  std::vector<Tick> ticks_;
};

/// For the rows of a plot of lines or of chances, with `margin` to spare at both ends.
ChartAxis axis_of_rows(const Chart& chart, double margin, int most_ticks);

/// A roll's chances, with neighbours added up where there are too many to draw.
struct GroupedChances {
  /// Each row is the least outcome that its group could hold. The first and the last also hold the rare ones beyond.
  Chart chart;
  /// Of a group, or 0 when each outcome has a row.
  double width = 0;
  bool is_whole = false;
};

GroupedChances group_chances(const Chart& chart);

/// "12.5%"
std::string chance_label(double chance);

}  // namespace opengdd
