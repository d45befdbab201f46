#include <algorithm>

#include "core/document/parts.hpp"
#include "core/model/display_names.hpp"
#include "core/model/formulas.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

constexpr int kPhoneChartWidth = 330;

/// Where `list` is one of records, names their collection beside its item's name, and each by its display name.
void name_records(const View& view, const NodeMeaning& list, std::string& title, std::vector<ChartValue>& items) {
  if (list.type.owners.size() != 1 || list.type.kind != FormulaType::Kind::List) return;
  if (is_segment(title) && title != list.type.owners[0]) title = fmt::format("{} ({})", list.type.owners[0], title);
  for (ChartValue& item : items) {
    const auto* id = std::get_if<std::string>(&item);
    const Value name =
        id == nullptr ? Value() : display_name_of(value_of(view, names::Record{list.type.owners[0], *id}));
    if (name.exists() && !name.name().starts_with('_')) item = name.text();
  }
}

Datum charts_json(const View& view, const FormulaLine& line, Chart chart) {
  const std::vector<NodeId>& lists = line.syntax.lists;
  if (!lists.empty()) name_records(view, line.meanings[lists[0]], chart.row_title, chart.rows);
  if (lists.size() > 1) name_records(view, line.meanings[lists[1]], chart.column_title, chart.columns);
  Datum charts = Datum::list({chart_html(chart)});
  if (is_plot(chart)) charts.add(chart_html(chart, kPhoneChartWidth));
  return charts;
}

Datum check_outcome(const Build& build, const FormulaLine& line) {
  const Judgement judgement = build.judge(line);
  const std::string_view failure = judgement.fails() ? "fails" : "unknown";
  return Datum::group({{"state", judgement.holds() ? "holds" : failure},
                       {"words", grounds_of(line, judgement)},
                       {"isGuess", judgement.rests_on_guess}});
}

Datum figure_outcome(const Build& build, const FormulaLine& line, const Evaluation& evaluation) {
  Datum outcome = Datum::group({{"words", evaluation.text()}, {"isGuess", evaluation.rests_on_guess}});
  if (!evaluation.number()) return outcome;
  // A lone total or call has no arithmetic to show.
  if (const std::string arithmetic = build.arithmetic_of(line); !is_number(arithmetic))
    outcome.add("arithmetic", arithmetic);
  if (keeping_of(build.view(), line) != Keeping::Stored) return outcome;
  const StoredResult stored = build.stored_result(line);
  if (!stored.is_stale() || !stored.written) return outcome;
  const auto [written, fresh] = format_apart(*stored.written, *stored.fresh.number);
  return Datum::group({{"words", fresh}, {"stored", written}});
}

Datum outcome_of_line(const Build& build, const FormulaLine& line) {
  if (!line.is_sound()) return Datum::group({{"state", "unknown"}, {"words", line.fault}});
  if (line.role == FormulaRole::Function) return Datum::group();
  if (line.role == FormulaRole::Check) return check_outcome(build, line);
  Evaluation evaluation = build.evaluate(line);
  if (evaluation.lack) return Datum::group({{"state", "unknown"}, {"words", evaluation.text()}});
  if (!evaluation.chart) return figure_outcome(build, line, evaluation);
  return Datum::group({{"charts", charts_json(build.view(), line, std::move(*evaluation.chart))}});
}

std::string_view role_word(const FormulaLine& line) {
  if (line.role == FormulaRole::Function) return "function";
  if (line.role == FormulaRole::Check) return "check";
  return line.is_view() ? "view" : "figure";
}

}  // namespace

std::string grounds_of(const FormulaLine& check, const Judgement& judgement) {
  if (judgement.lack) return judgement.reason();
  const FormulaNode& test = check.syntax.result();
  const auto is_of_numbers = [&](NodeId side) { return check.meanings[side].type.kind == FormulaType::Kind::Number; };
  if (test.kind != FormulaNode::Kind::Compare || !std::ranges::any_of(test.children, is_of_numbers))
    return judgement.holds() ? "" : judgement.reason();
  return both_sides(test.comparison, judgement.result);
}

Datum formulas_data(const Design& design, const ChapterTree& chapter, const ShownChapter& shown, HeldResults& held) {
  Datum formulas = Datum::list();
  const File& file = chapter.file();
  for (const WrittenFormula& formula : formulas_in(design, file, {0, file.text().size()})) {
    const Span span = formula.place.in_file();
    if (chapter.visible().hides(span.begin)) continue;
    const FormulaLine& line = *formula.line;
    formulas.add(
        Datum::group({{"lines", Datum::list({shown.line_of(span.begin), shown.line_of(span.end) + 1})},
                      {"role", role_word(line)},
                      {"name", line.name},
                      {"cases", held.cases_of([&](const Build& build) { return outcome_of_line(build, line); })}}));
  }
  return formulas;
}

}  // namespace opengdd
