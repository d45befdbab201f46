#include <fmt/format.h>

#include <algorithm>

#include "core/ide/formulas/typing.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/text/strings.hpp"
#include "server/operations/eval.hpp"
#include "server/operations/views/views.hpp"

namespace opengdd::views {
namespace {

std::vector<WrittenFormula> unnamed_lines_in(const Design& design, const File* file) {
  if (file == nullptr) return {};
  std::vector<WrittenFormula> lines = formulas_in(design, *file, {0, file->text().size()});
  std::erase_if(lines, [](const WrittenFormula& each) { return !each.line->is_view(); });
  return lines;
}

/// A `table` or `plot` line has no name. It is found by its text, and once that is edited, by its place among the
/// others.
std::string text_to_evaluate(const Design& design, const ViewState& view) {
  const std::vector<WrittenFormula> lines = unnamed_lines_in(design, design.package().file(view.file));
  const bool is_unchanged =
      std::ranges::any_of(lines, [&](const WrittenFormula& each) { return each.line->text() == view.subject; });
  return is_unchanged || view.index >= lines.size() ? view.subject : lines[view.index].line->text();
}

ViewOutcome evaluating(std::string_view text) {
  return {.view = ViewState{ViewState::Kind::Eval, std::string(trim(text))}};
}

ViewOutcome asking_for_formula(std::string initial) { return {.prompt = ViewPrompt{"Formula", std::move(initial)}}; }

ViewOutcome evaluating_line(const ViewContext& context, const FormulaLine& line) {
  if (line.role == FormulaRole::Function) return asking_for_formula(line.name + '(');
  if (line.role == FormulaRole::Figure) return evaluating(line.name);
  const bool has_result = line.role == FormulaRole::Check && !line.syntax.results.empty();
  const std::string text = has_result ? line.result_words() : line.text();
  if (!line.collection.empty()) return evaluating(fmt::format("table collections.{}: {}", line.collection, text));
  ViewOutcome outcome = evaluating(text);
  if (!line.is_view()) return outcome;
  const std::vector<WrittenFormula> lines = unnamed_lines_in(context.design, &context.file);
  outcome.view = {
      .kind = ViewState::Kind::Eval,
      .subject = text,
      .file = context.file.path,
      .index = static_cast<std::size_t>(std::ranges::find(lines, &line, &WrittenFormula::line) - lines.begin())};
  return outcome;
}

}  // namespace

Result<TextView> draw_eval(const ViewContext& context, const ViewState& view) {
  const std::string text = text_to_evaluate(context.design, view);
  const auto outcome = evaluate_request(context.design, {text}, context.cancellation);
  if (!outcome) return outcome.error();
  TextView drawn{view.file.empty() ? "eval" : fmt::format("eval {} of {}", view.index + 1, view.file), one_line(text)};
  const auto add_lines = [&](std::string_view lines, std::optional<Style> style) {
    for (; !lines.empty(); lines = after(lines, '\n')) drawn.add_line(before(lines, '\n'), style);
  };
  add_lines(outcome->text, std::nullopt);
  for (const std::string& note : outcome->report.notes) add_lines(note, Style::Faint);
  if (const auto& fault = outcome->report.fault) {
    add_lines(fault->message, Style::Bad);
    add_lines(fault->marked, std::nullopt);
  }
  return drawn;
}

Result<ViewOutcome> show_eval(const ViewContext& context, const ViewAction& action) {
  if (action.argument) return evaluating(*action.argument);
  const auto offset = context.offset_of(action);
  if (!offset) {
    const bool is_in_eval = action.view && action.view->kind == ViewState::Kind::Eval;
    return asking_for_formula(is_in_eval ? one_line(text_to_evaluate(context.design, *action.view)) : "");
  }
  const Span line = context.file.buffer.line_span(action.cursor.first);
  for (const Span place : {Span::at(*offset), line}) {
    for (const WrittenFormula& formula : formulas_in(context.design, context.file, place)) {
      if (formula.place.in_file().touches(place)) return evaluating_line(context, *formula.line);
    }
  }
  const auto name = address_at(context.file, *offset);
  if (name && name->resolves && quantity_of(context.design, address_of(name->name)))
    return evaluating(address_of(name->name));
  return asking_for_formula("");
}

std::vector<std::string> suggest_formulas(const ViewContext& context, const ViewAction& action) {
  const std::string& text = action.argument.value();
  const Completions completions =
      complete_formula(context.design, {read_formula(context.design, text), text.size()}, text.size());
  const std::string lead = text.substr(0, completions.replaced.begin);
  std::vector<std::string> words;
  words.reserve(completions.items.size());
  for (const Completion& item : completions.items)
    words.push_back(lead.substr(last_word_of(lead)) + (contains(item.text, "${") ? item.label + '(' : item.text));
  return words;
}

}  // namespace opengdd::views
