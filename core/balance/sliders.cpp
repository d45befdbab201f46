#include "core/balance/sliders.hpp"

#include <algorithm>
#include <utility>

#include "core/balance/followers.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::optional<std::string> warning_on_range(const Quantity& follower, std::optional<double> number) {
  if (!number || !follower.range || follower.range->contains(*number)) return std::nullopt;
  const auto [low, high] = *follower.range;
  return fmt::format("`{}` follows to {}, which is outside its range, {} to {}.", follower.name,
                     format_apart(*number, std::clamp(*number, low, high)).first, format_readable(low, Digits::Full),
                     format_readable(high, Digits::Full));
}

/// The written numbers with their followers. `by_default` is what the default answers set after the move.
NumbersByName with_all_followers(const Design& design, const NumbersByName& written, NumbersByName by_default,
                                 const std::vector<std::string_view>& moved_defaults,
                                 const Cancellation& cancellation) {
  RuleBook book(design, cancellation, {{}, std::move(by_default)});
  NumbersByName all = with_followers(book, written);
  for (const std::string_view key : moved_defaults)
    all.merge(recompute(book, followers_moving_with(book, *book.quantity(key)), all));
  return all;
}

void describe_followers(const Design& design, const NumbersByName& numbers, const NumbersByName& written,
                        const Cancellation& cancellation, SliderMove& move) {
  RuleBook book(design, cancellation, move.supposition);
  std::vector<std::string_view> sources;
  for (const auto& entry : numbers) sources.emplace_back(entry.first);
  for (const Follower& follower : followers_of(book, sources)) {
    const std::string_view name = follower.quantity.name;
    const Reading reading = book.build().read(name);
    const auto rewritten = written.find(name);
    if (numbers.contains(name) || (rewritten == written.end() && !reading.is_computed())) continue;
    if (reading.number) move.followers.emplace(name, *reading.number);
    auto warning = warning_on_range(follower.quantity, reading.number);
    // Its guess goes by the default answers.
    if (!warning && rewritten != written.end()) warning = warning_on_range(follower.quantity, rewritten->second);
    if (warning) move.warnings.push_back(std::move(*warning));
  }
}

}  // namespace

std::map<std::string_view, KeySetter> setters_under(const View& view, const TypedPairs& answers) {
  std::map<std::string_view, std::string_view> given;
  for (const auto& [question, answer] : answers) given[question] = answer;
  std::map<std::string_view, KeySetter> setters;
  for (const Question& question : questions_of(view)) {
    const auto answer = given.find(question.id);
    const bool is_given = answer != given.end();
    if (!question.key.empty() && (is_given || question.default_answer.is_number()))
      setters[question.key] = {question.id, "",
                               is_given ? std::nullopt : std::optional(question.default_answer.place())};
    const Option* option = question.option(is_given ? answer->second : question.default_answer.text());
    if (option == nullptr) continue;
    for (const Setter& set : option->sets) setters[set.key] = {question.id, option->id, set.place};
  }
  return setters;
}

SliderMove move_sliders(const Design& design, const TypedPairs& answers, const NumbersByName& numbers,
                        const Cancellation& cancellation) {
  const auto setters = setters_under(design, answers);
  const auto default_setters = setters_under(design, {});
  NumbersByName answered = resolve_answers(design, answers).numbers();
  NumbersByName by_default = resolve_answers(design, {}).numbers();
  SliderMove move;
  NumbersByName written;
  NumbersByName unwritten;
  std::vector<std::string_view> moved_defaults;
  for (const auto& [name, number] : numbers) {
    const auto quantity = quantity_of(design, name);
    if (!quantity) continue;
    const auto setter = setters.find(name);
    if (setter == setters.end()) {
      written.emplace(name, number);
      continue;
    }
    const auto& [question, option, place] = setter->second;
    const double before = std::exchange(answered[name], number);
    if (!place) move.answers.emplace(question, number);
    if (place && before != number) move.change.replace(*place, format_number(number));
    const auto usual = default_setters.find(name);
    if (place && usual != default_setters.end() && usual->second.question == question &&
        usual->second.option == option) {
      by_default[name] = number;
      moved_defaults.emplace_back(name);
      if (quantity->written == before) written.emplace(name, number);
    }
    unwritten.emplace(name, quantity->written.value_or(number));
  }
  written = with_all_followers(design, written, std::move(by_default), moved_defaults, cancellation);
  move.change.add(set_numbers(design, written));
  move.supposition = {.trial = written, .is_built = true};
  if (!answers.empty() || !unwritten.empty()) move.supposition.answered = std::move(answered);
  // An overview of the move starts from these keys, so each slider must be among them.
  move.supposition.trial.merge(unwritten);
  describe_followers(design, numbers, written, cancellation, move);
  return move;
}

}  // namespace opengdd
