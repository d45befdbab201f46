#include "core/balance/sliders.hpp"

#include <algorithm>
#include <utility>

#include "core/balance/followers.hpp"
#include "core/balance/following.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::optional<std::string> warning_on_range(const Quantity& follower, std::optional<double> number) {
  if (!number || !follower.range || follower.range->contains(*number)) return std::nullopt;
  return fmt::format("`{}` follows to {}, which is outside its range, {}.", follower.name,
                     format_outside(*number, *follower.range), describe_range(*follower.range));
}

/// The written numbers with their followers. `defaults` has the new numbers of default answers.
NumbersByName with_all_followers(const Design& design, const NumbersByName& written, const NumbersByName& defaults,
                                 const Cancellation& cancellation) {
  RuleBook book(design, cancellation, {.supposed = defaults});
  NumbersByName all = with_followers(book, written);
  for (const auto& entry : defaults)
    all.merge(recompute(book, followers_moving_with(book, *book.quantity(entry.first)), all));
  return with_results(design, {.supposed = defaults, .rewritten = std::move(all)}, Refresh::Affected, cancellation);
}

void describe_followers(const Design& design, const NumbersByName& numbers, const Cancellation& cancellation,
                        SliderMove& move) {
  const NumbersByName& written = move.scenario.rewritten;
  RuleBook book(design, cancellation, move.scenario);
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
  for (const auto& [name, number] : written) {
    if (numbers.contains(name) || move.followers.contains(name)) continue;
    const auto quantity = quantity_of(design, name);
    move.followers.emplace(name, book.build().read(name).number.value_or(number));
    if (auto warning = quantity ? warning_on_range(*quantity, number) : std::nullopt)
      move.warnings.push_back(std::move(*warning));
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
  SliderMove move{{answers}};
  NumbersByName written;
  NumbersByName defaults;
  for (const auto& [name, number] : numbers) {
    const auto quantity = quantity_of(design, name);
    if (!quantity) continue;
    const auto setter = setters.find(name);
    if (setter == setters.end()) {
      written.emplace(name, number);
      continue;
    }
    const auto& [question, option, place] = setter->second;
    move.scenario.supposed.emplace(name, number);
    if (!place) {
      move.answers.emplace(question, number);
      continue;
    }
    if (parse_number(place->text()) != number) move.change.replace(*place, format_number(number));
    const auto usual = default_setters.find(name);
    if (usual == default_setters.end() || usual->second.question != question || usual->second.option != option)
      continue;
    defaults.emplace(name, number);
    if (quantity->written == quantity->by_default) written.emplace(name, number);
  }
  move.scenario.rewritten = with_all_followers(design, written, defaults, cancellation);
  move.change.add(set_numbers(design, move.scenario.rewritten));
  describe_followers(design, numbers, cancellation, move);
  return move;
}

}  // namespace opengdd
