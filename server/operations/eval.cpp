#include "server/operations/eval.hpp"

#include <algorithm>

#include "core/model/collections.hpp"
#include "core/model/numbers.hpp"
#include "core/text/aligned_text.hpp"
#include "server/operations/balance.hpp"

namespace opengdd {
namespace {

api::EvalFault fault_of(const Design& design, const FormulaLine& line, const Evaluation& result) {
  const auto marked = [&](Span place) {
    const auto [text, indent, carets] = mark_place(line.text(), place);
    return fmt::format("{}\n{}{}", text, indent, carets);
  };
  if (!line.is_sound()) {
    const FormulaFault& first = line.faults.front();
    return {fmt::format("{}.{}", line.fault, did_you_mean(first.suggestion)), marked(first.span)};
  }
  const Lack& lack = *result.lack;
  std::string message =
      fmt::format("{}: {}.", result.chart ? "A cell has no result" : "There is no result", lack.words());
  if (const auto written =
          lack.line == nullptr || lack.line == &line ? std::nullopt : where_written(design, *lack.line)) {
    if (!lack.line->faults.empty()) message += did_you_mean(lack.line->faults.front().suggestion);
    message += fmt::format(" See {}, line {}.", written->place.file().path, written->place.line());
  }
  return {std::move(message),
          marked(result.place_of_lack.empty() ? Span(0, line.text().size()) : result.place_of_lack)};
}

Result<> check_supposable(const Build& build, const std::string& name) {
  if (quantity_of(build.view(), name) || formula_for(build.view(), name) != nullptr) return {};
  const Name named = quantity_name(name);
  if (const auto* field = std::get_if<names::FieldValue>(&named)) {
    // The record need not hold it.
    const FieldSpec* spec = spec_of(build.view(), {field->collection, field->field});
    if (spec != nullptr && spec->is_numeric() &&
        is_declared(build.view(), names::Record{field->collection, field->record}))
      return {};
  }
  const FormulaLine& read = build.ask(name);
  return Failure{fmt::format("There is no number `{}` to suppose.{}", shortened(name),
                             read.is_sound() ? "" : did_you_mean(read.faults.front().suggestion))};
}

std::vector<api::Evaluated::Cell> cells_of(const std::vector<ChartValue>& values) {
  std::vector<api::Evaluated::Cell> cells(values.size());
  std::ranges::transform(values, cells.begin(), [](const ChartValue& value) -> api::Evaluated::Cell {
    if (const auto* number = std::get_if<double>(&value)) return *number;
    if (const auto* truth = std::get_if<bool>(&value)) return *truth;
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    return std::nullopt;
  });
  return cells;
}

EvalOutcome outcome_of(const Build& build, const FormulaLine& line, Evaluation result) {
  EvalOutcome outcome{{result.value, result.outcomes, result.items}};
  if (result.value || result.outcomes) outcome.text = result.text(Digits::Full) + '\n';
  for (const PlainValue& item : result.items.value_or(std::vector<PlainValue>()))
    outcome.text += text_of(item, Digits::Full) + '\n';
  if (result.chart) {
    outcome.report.rows = cells_of(result.chart->rows);
    outcome.report.columns = cells_of(result.chart->columns);
    auto& cells = outcome.report.cells.emplace();
    std::ranges::transform(result.chart->cells, std::back_inserter(cells), cells_of);
  }
  outcome.chart =
      result.outcomes ? build.evaluate(build.ask(fmt::format("plot {}", line.text()))).chart : std::move(result.chart);
  if (outcome.chart) outcome.text += chart_text(*outcome.chart);
  if (result.rests_on_guess && !result.lack)
    outcome.report.notes.emplace_back("It rests on the guess for an open number.");
  return outcome;
}

Result<> add_sensitivity(const Build& build, const FormulaLine& line, EvalOutcome& outcome) {
  const auto found = sensitivity_of(build, line);
  if (!found) return found.error();
  outcome.report.sensitivity = found->keys;
  outcome.text +=
      found->keys.empty() ? "\nNo key moves it by rising a tenth.\n" : "\nWhen a key rises by a tenth, it moves by:\n";
  std::vector<std::vector<std::string>> rows;
  rows.reserve(found->keys.size());
  for (const auto& [name, change] : found->keys)
    rows.push_back({name, fmt::format("{}{}%", change > 0 ? "+" : "", format_readable(100 * change))});
  for (const AlignedLine& row : align_columns(rows)) outcome.text += fmt::format("  {}\n", row.text);
  if (!found->untried.empty())
    outcome.report.notes.push_back(
        fmt::format("It has no result with a tenth more of {}.", list_of(found->untried, "or")));
  return {};
}

Result<> add_goal(const Build& build, const FormulaLine& line, const std::string& name, EvalOutcome& outcome) {
  const Result<double> found = seek_goal(build, line, name);
  if (!found) return found.error();
  outcome.report.value = *found;
  outcome.text = fmt::format("{} = {}\n", name, format_number(*found));
  if (const auto quantity = quantity_of(build.view(), name);
      quantity && quantity->range && !quantity->range->contains(*found))
    outcome.report.notes.push_back(outside_range_message(*found, name, *quantity->range));
  return {};
}

}  // namespace

Result<EvalOutcome> evaluate_request(const Design& design, const EvalRequest& request,
                                     const Cancellation& cancellation) {
  if (const auto valid = check_answers(design, request.answers); !valid) return valid.error();
  Build build = default_build(design).polling(cancellation);
  if (!request.answers.empty()) build = build.with({request.answers});
  for (const auto& [name, number] : request.supposed) {
    if (const auto known = check_supposable(build, name); !known) return known.error();
  }
  if (const auto known = request.seek ? check_supposable(build, *request.seek) : Result<>(); !known)
    return known.error();
  if (!request.supposed.empty()) build = build.supposing(request.supposed);

  const FormulaLine& line = build.ask(request.text);
  const Evaluation result = build.evaluate(line);
  EvalOutcome outcome = outcome_of(build, line, result);
  Result<> more;
  if (result.lack && !(request.seek && line.is_sound() && result.lack->kind != Lack::Kind::Unreadable)) {
    outcome.report.fault = fault_of(design, line, result);
  } else if (request.seek) {
    more = add_goal(build, line, *request.seek, outcome);
  } else if (request.wants_sensitivity) {
    more = add_sensitivity(build, line, outcome);
  }
  if (!more) outcome = {{.fault = api::EvalFault{more.error().reason}}};
  return outcome;
}

}  // namespace opengdd
