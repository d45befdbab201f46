#include "core/compute/chart.hpp"

#include <cmath>

#include "core/compute/distribution.hpp"
#include "core/text/strings.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

Chart curve_of(int count, double (*function)(double)) {
  Chart chart{.kind = ChartKind::Lines, .row_title = "n", .columns = {std::string("gold(n)")}};
  for (int n = 1; n <= count; ++n) {
    chart.rows.emplace_back(n + 0.0);
    chart.cells.push_back({function(n)});
  }
  return chart;
}

Chart chances_of_dice(double count, double sides) {
  std::int64_t steps = Distribution::kUsualSteps;
  const auto roll = Distribution::dice(count, sides, steps);
  Chart chart{.kind = ChartKind::Chances, .row_title = "hit", .columns = {std::string("chance")}};
  for (const auto& [value, chance] : roll->outcomes()) {
    chart.rows.emplace_back(value);
    chart.cells.push_back({chance});
  }
  return chart;
}

Chart small_grid() {
  return {ChartKind::Grid,
          "w",
          "e",
          "hits(w, e)",
          {std::string("axe"), std::string("knife")},
          {std::string("bat"), std::string("ogre")},
          {{1.0, 0.6 * 3}, {ChartValue(), 9.0}}};
}

}  // namespace

TEST_CASE("a grid is aligned as text, and shaded by value as HTML") {
  CHECK_EQ(chart_text(small_grid()),
           "hits(w, e), with e across\n"
           "w      bat  ogre\n"
           "axe      1   1.8\n"
           "knife          9\n");
  check_contains(chart_html(small_grid()), {R"(<th scope="row">axe</th><td>1</td><td class="shade-1">1.8</td>)",
                                            R"(<td></td><td class="shade-8">9</td>)"});
}

TEST_CASE("a roll's chances are bars, in groups where there are many") {
  CHECK_EQ(chart_text(chances_of_dice(2, 2)),
           "hit  chance\n"
           "  2     25%  ████████████████████\n"
           "  3     50%  ████████████████████████████████████████\n"
           "  4     25%  ████████████████████\n");
  check_contains(chart_text(chances_of_dice(200, 6)), {"under 600", "700 to 704", "800 or more"});
  check_contains(chart_svg(chances_of_dice(200, 6)), {"chance, in steps of 5", ">700<", ">8%<"});
}

TEST_CASE("an axis has round ticks, and is logarithmic where a linear one would flatten the curve") {
  const Chart straight = curve_of(10000, [](double n) { return n * 0.3; });
  check_contains(chart_svg(straight), {">0<", ">1500<", ">3000<", ">n<", ">gold(n)<", "between 0.3 and 3000"});
  CHECK_FALSE(contains(chart_svg(straight), "logarithmic"));
  CHECK_LT(chart_svg(straight).size(), 15000);

  const Chart steep = curve_of(30, [](double n) { return std::ldexp(3, static_cast<int>(n)); });
  check_contains(chart_svg(steep), {"logarithmic", ">100<", ">1M<"});
  check_contains(chart_text(steep), {"logarithmic", "1M │", "● gold(n)", "3221225472"});
}

TEST_CASE("a package's text stays text in a chart, and any numbers can be drawn") {
  const std::string hostile = "<script>\"&\n\x1b";
  const std::vector<ChartValue> values{ChartValue(), true,     hostile, 0.0,    -1.0,    0.3,     0.1 + 0.2,
                                       1e15,         1e15 + 1, 5e-324,  1e-300, 1.7e308, -1.7e308};
  for (unsigned seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Choices choices = Choices::seeded(seed, 32);
    Chart chart{static_cast<ChartKind>(seed % 4), hostile, hostile, hostile};
    chart.columns.resize(choices.below(3), hostile);
    for (std::size_t left = choices.below(4); left > 0; --left) {
      chart.rows.push_back(choices.among(values));
      for (ChartValue& cell : chart.cells.emplace_back(chart.columns.size())) cell = choices.among(values);
    }
    const std::string html = chart_html(chart, 320);
    for (const char* leak : {"<script", ">\"", "\n", "\x1b", "nan", "NaN", "inf", "Inf"})
      CHECK_FALSE(contains(html, leak));
    CHECK_FALSE(contains(chart_text(chart), "\x1b"));
  }
}

}  // namespace opengdd::testing
