#include "core/ide/formulas/results.hpp"

#include <algorithm>

#include "core/compute/judgements.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string brief_verdict(const Build& build, const FormulaLine& check) {
  const Judgement judgement = build.judge(check);
  if (!judgement.holds() && !judgement.fails()) return "";
  const FormulaNode& test = check.syntax.result();
  const auto is_number = [&](NodeId side) { return check.meanings[side].type.kind == FormulaType::Kind::Number; };
  if (judgement.lack || test.kind != FormulaNode::Kind::Compare || !std::ranges::all_of(test.children, is_number))
    return verdict_mark(judgement);
  return both_sides(test.comparison, judgement.result) + ' ' + verdict_mark(judgement);
}

std::string brief_tally(const Build& build, const FormulaLine& check) {
  const CheckTally tally = tally_of(build, check);
  if (tally.fault) return "";
  const std::string records = count_of(tally.held + tally.failures.size(), "record");
  return (tally.failures.empty() ? "✓ " + records : fmt::format("✗ {} of {}", tally.failures.size(), records)) +
         (tally.skipped.empty() ? "" : fmt::format(", {} not checked", tally.skipped.size()));
}

std::string brief_figure(const Build& build, const FormulaLine& figure) {
  const Evaluation result = build.evaluate(figure);
  const std::string text = shortened(result.text(), 60);
  if (result.lack || text == figure.result_words()) return "";
  return (result.rests_on_guess ? "≈ " : "= ") + text;
}

}  // namespace

std::string verdict_mark(const Judgement& judgement) {
  return fmt::format("{}{}", judgement.holds() ? "✓" : "✗", judgement.rests_on_guess ? " (guess)" : "");
}

ColumnSummary summarize_column(const Build& build, const FormulaLine& line) {
  ColumnSummary summary;
  std::vector<double> numbers;
  std::size_t trues = 0;
  bool has_truths = false;
  for (const Record& record : records_of(build.view(), {line.collection})) {
    const Evaluation cell = build.evaluate(line, &record);
    if (cell.lack) {
      if (summary.lacks++ == 0) summary.first_lack = fmt::format("`{}`: {}", record.id, cell.lack->reason);
      continue;
    }
    if (summary.results++ == 0) summary.brief = fmt::format("{} for {}", shortened(cell.text(), 40), record.id);
    if (const auto number = cell.number()) numbers.push_back(*number);
    has_truths = has_truths || cell.truth().has_value();
    if (cell.truth().value_or(false)) ++trues;
  }
  if (has_truths) summary.brief = fmt::format("true for {} of {}", trues, summary.results);
  if (!numbers.empty()) {
    const std::string least = format_readable(std::ranges::min(numbers));
    const std::string greatest = format_readable(std::ranges::max(numbers));
    summary.brief = least == greatest ? least : least + " to " + greatest;
  }
  return summary;
}

std::string brief_result(const Build& build, const FormulaLine& line) {
  if (!line.is_sound() || line.is_view() || line.role == FormulaRole::Function) return "";
  if (line.role == FormulaRole::Check)
    return line.collection.empty() ? brief_verdict(build, line) : brief_tally(build, line);
  if (line.collection.empty()) return brief_figure(build, line);
  const ColumnSummary column = summarize_column(build, line);
  return column.lacks == 0 ? column.brief
                           : fmt::format("{}{}{} empty", column.brief, column.brief.empty() ? "" : ", ", column.lacks);
}

}  // namespace opengdd
