#include "core/ide/formulas/drawings.hpp"

#include "core/ide/formulas/cursor.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {

std::vector<ShownFormula> shown_formulas(const Design& design, const File& file) {
  const Build& build = default_build(design);
  const std::string_view text = file.text();
  std::vector<ShownFormula> shown;
  for (const WrittenFormula& formula : formulas_in(design, file, {0, text.size()})) {
    const FormulaLine& line = *formula.line;
    const std::size_t end = formula.place.in_file().end;
    const std::size_t begin = skip_while(text, line_begin(text, end), is_fence_margin);
    ShownFormula& each = shown.emplace_back(ShownFormula{
        file.buffer.line_of(end), std::string(trim(Span(begin, line_end(text, end)).in(text))), line.fault});
    const auto show = [&] {
      if (!line.is_view()) {
        each.result = brief_result(build, line);
        return;
      }
      const Evaluation view = build.evaluate(line);
      if (view.lack) each.result = view.lack->words();
      if (view.chart) each.chart = chart_html(*view.chart);
    };
    if (line.is_sound() && !build.within(kStepsForHover, show)) each.result = "too long to follow here: use `eval`";
  }
  return shown;
}

std::vector<DrawnPlot> drawn_plots(const Build& build, int width) {
  std::vector<DrawnPlot> plots;
  for (const WrittenFormula& formula : fence_lines_of(build.view())) {
    if (formula.line->role != FormulaRole::Plot) continue;
    build.within(kStepsForHover, [&] {
      if (const auto chart = build.evaluate(*formula.line).chart)
        plots.push_back({std::string(formula.line->text()), chart_svg(*chart, width)});
    });
  }
  return plots;
}

}  // namespace opengdd
