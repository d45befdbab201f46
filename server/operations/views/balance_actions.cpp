#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/balance/counts.hpp"
#include "core/balance/number_line.hpp"
#include "core/model/formulas.hpp"
#include "core/model/occurrences.hpp"
#include "core/table/typing.hpp"
#include "core/text/numbers.hpp"
#include "core/text/range.hpp"
#include "core/text/strings.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/views/views.hpp"

namespace opengdd::views {
namespace {

constexpr std::string_view kDefaultAnswers = "default";

std::string_view name_at_cursor(const ViewAction& action) {
  return before(trim(action.line_at(action.cursor.first)), ' ');
}

/// With the number in force as its written one.
Result<Quantity> number_at_cursor(const ViewContext& context, const ViewAction& action) {
  auto quantity = quantity_of(context.design, name_at_cursor(action));
  if (!quantity) return Failure{"Put the cursor on the line of a number."};
  quantity->written = default_build(context.design).read(quantity->name).number;
  return *quantity;
}

Result<Quantity> settable_at_cursor(const ViewContext& context, const ViewAction& action) {
  auto quantity = number_at_cursor(context, action);
  const auto source = quantity ? what_computes(context.design, quantity->name) : std::nullopt;
  if (!source || default_build(context.design).read(quantity->name).origin == Reading::Origin::Answer) return quantity;
  return Failure{fmt::format("`{}` follows by {}. Move what that reads.", quantity->name, *source)};
}

/// A range has 20 to 200 steps. Any other number moves by its second digit.
double step_of(const Design& design, const Quantity& quantity) {
  const double size = quantity.range ? quantity.range->high - quantity.range->low : 0;
  const double number = std::abs(quantity.written.value_or(0));
  double step = decimal_step_for(size > 0 ? size * 5 : 10 * (number > 0 ? number : 1));
  if (is_count(design, quantity)) step = std::max(step, 1.0);
  return step;
}

ViewOutcome moving_to(const ViewContext& context, const Quantity& quantity, double number) {
  TypedPairs answers = answers_in_force(context.design);
  SliderMove move =
      move_sliders(context.folder.package(), answers, {{std::string(quantity.name), number}}, context.cancellation);
  std::vector<std::string> moved{fmt::format("{} = {}", quantity.name, format_readable(number, Digits::Full))};
  constexpr std::size_t kMostFollowers = 2;
  for (const auto& [name, follower] : move.followers) {
    if (move.followers.size() <= kMostFollowers)
      moved.push_back(fmt::format("{} = {}", name, format_readable(follower)));
  }
  if (move.followers.size() > kMostFollowers) moved.push_back(fmt::format("and {} follow", move.followers.size()));
  ViewOutcome outcome{.message = listed_under(join(moved, ", "), move.warnings), .change = std::move(move.change)};
  for (auto& [question, answer] : answers) {
    if (const auto found = move.answers.find(question); found != move.answers.end())
      answer = format_number(found->second);
  }
  if (!move.answers.empty()) outcome.answers = std::move(answers);
  return outcome;
}

double without_noise(double number) { return parse_number(format_readable(number, Digits::Full)); }

}  // namespace

Result<ViewOutcome> show_balance(const ViewContext& /*context*/, const ViewAction& action) {
  const bool is_in_it = action.view && action.view->kind == ViewState::Kind::Balance;
  return ViewOutcome{.view = is_in_it ? action.view : ViewState{ViewState::Kind::Balance}};
}

Result<ViewOutcome> open_name(const ViewContext& context, const ViewAction& action) {
  const std::string word(name_at_cursor(action));
  const auto setters = setters_under(context.design, answers_in_force(context.design));
  if (const auto setter = setters.find(word); setter != setters.end() && setter->second.place)
    return ViewOutcome{.place = FileSpan::of(*setter->second.place)};
  for (const std::string& address : {word, "rules." + word}) {
    const auto name = name_cited_by(context.design, address);
    if (name && is_declared(context.design, *name)) return ViewOutcome{.place = home_of(context.design, *name)};
  }
  for (const WrittenFormula& formula : fence_lines_of(context.design)) {
    if (!word.empty() && formula.line->name == word) return ViewOutcome{.place = FileSpan::of(formula.mark())};
  }
  // The line of a collection's check ends in that collection.
  for (const FormulaLine& check : checks_of(context.design, after_last(action.line_at(action.cursor.first), '.'))) {
    const auto written = check.name == word ? where_written(context.design, check) : std::nullopt;
    if (written) return ViewOutcome{.place = FileSpan::of(written->mark())};
  }
  return Failure{"Put the cursor on a line that starts with a name."};
}

Result<ViewOutcome> nudge_number(const ViewContext& context, const ViewAction& action) {
  const auto quantity = settable_at_cursor(context, action);
  if (!quantity) return quantity.error();
  ViewState view = action.view.value();
  const double usual = step_of(context.design, *quantity);
  double& step = view.steps.try_emplace(std::string(quantity->name), usual).first->second;
  step = std::min(step, usual);
  const double distance = step * static_cast<double>(action.count) * (action.action == "raise" ? 1 : -1);
  const Range range = quantity->range.value_or(kEveryNumber);
  const double number = std::clamp(without_noise(quantity->written.value_or(0) + distance), range.low, range.high);
  if (number == quantity->written)
    return ViewOutcome{.message = fmt::format("`{}` is at the end of its range.", quantity->name)};
  ViewOutcome outcome = moving_to(context, *quantity, number);
  outcome.view = std::move(view);
  return outcome;
}

Result<ViewOutcome> set_number(const ViewContext& context, const ViewAction& action) {
  const auto quantity = settable_at_cursor(context, action);
  if (!quantity) return quantity.error();
  if (!action.argument) return ViewOutcome{.prompt = ViewPrompt{fmt::format("{}, as in 1.5 or +10%", quantity->name)}};
  const auto number = number_typed_over(quantity->written, trim(*action.argument), quantity->must_be_whole);
  if (!number) return number.error();
  if (quantity->range && !quantity->range->contains(*number))
    return Failure{outside_range_message(*number, quantity->name, *quantity->range)};
  if (quantity->must_be_whole && !is_whole(*number))
    return Failure{fmt::format("`{}` holds whole numbers.", quantity->name)};
  return moving_to(context, *quantity, *number);
}

Result<ViewOutcome> lock_number(const ViewContext& context, const ViewAction& action) {
  const auto quantity = number_at_cursor(context, action);
  if (!quantity) return quantity.error();
  if (!quantity->can_move())
    return Failure{fmt::format("`{}` is decided, so solving leaves it alone.", quantity->name)};
  ViewState view = action.view.value();
  if (view.locks.erase(std::string(quantity->name)) == 0) view.locks.emplace(quantity->name);
  return ViewOutcome{.view = std::move(view)};
}

Result<ViewOutcome> solve_rules(const ViewContext& context, const ViewAction& action) {
  const Design design(context.folder.package());
  Locks locks(action.view.value().locks.begin(), action.view.value().locks.end());
  std::erase_if(locks, [&](const std::string& name) { return !quantity_of(design, name); });
  auto outcome = plan_solve(design, answers_in_force(context.design), locks, context.cancellation);
  if (!outcome) return outcome.error();
  return ViewOutcome{.message = listed_under(outcome->text.headline, outcome->text.lines),
                     .change = std::move(outcome->change)};
}

/// Each word is `ID=VALUE`, or `ID=` for that question's default, or `default` for all of them.
Result<ViewOutcome> choose_answers(const ViewContext& context, const ViewAction& action) {
  if (!action.argument) {
    if (questions_that_set_numbers(context.design).empty())
      return Failure{"No question of personalization.json sets a number."};
    return ViewOutcome{.prompt = ViewPrompt{"Answer", "", suggest_answers(context, action)}};
  }
  TypedPairs answers = answers_in_force(context.design);
  for (const std::string_view word : words_of(*action.argument)) {
    if (word != kDefaultAnswers && !contains(word, "="))
      return Failure{fmt::format("Write ID=VALUE or `{}`, and not `{}`.", kDefaultAnswers, shortened(word))};
    std::erase_if(answers,
                  [&](const auto& each) { return word == kDefaultAnswers || each.first == before(word, '='); });
    if (!after(word, '=').empty()) answers.emplace_back(before(word, '='), after(word, '='));
  }
  if (const auto valid = check_answers(context.design, answers); !valid) return valid.error();
  const std::string preset = describe_preset(Design(context.folder.package(), &answers));
  return ViewOutcome{
      .message = fmt::format("The design is shown with {}.", preset.empty() ? "the default answers" : preset),
      .answers = std::move(answers)};
}

std::vector<std::string> suggest_answers(const ViewContext& context, const ViewAction& /*action*/) {
  std::vector<std::string> words;
  for (const api::Prompt& question : questions_that_set_numbers(context.design)) {
    if (const auto* number = std::get_if<double>(&question.by_default))
      words.push_back(fmt::format("{}={}", question.id, format_number(*number)));
    for (const Option& option : question.options) words.push_back(fmt::format("{}={}", question.id, option.id));
  }
  words.emplace_back(kDefaultAnswers);
  return words;
}

}  // namespace opengdd::views
