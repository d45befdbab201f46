#include "core/balance/breaking_answers.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

#include "core/balance/number_line.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostBreakingAnswers = 20;
constexpr std::size_t kMostCombinationsJudged = 3000;

/// Two things that a builder could choose: the written numbers, and the ends of the ranges that favour the rule.
std::array<Box, 2> likely_choices(const RuleModel& model) {
  std::vector<double> point;
  std::array<Box, 2> choices;
  for (const Quantity& quantity : model.quantities) {
    const double written = std::clamp(quantity.written.value_or(1), quantity.freedom().low, quantity.freedom().high);
    choices[0].push_back({written, written});
    point.push_back(quantity.by_default.value_or(written));
  }
  for (std::size_t i = 0; i < point.size(); ++i) {
    const auto slack_with = [&](double number) {
      const double present = std::exchange(point[i], number);
      const RuleResult result = evaluate(model.rule(), point);
      point[i] = present;
      return result.fault ? -HUGE_VAL : slack_of(result, model.rule().comparison);
    };
    const Range ends = model.quantities[i].is_unbounded() ? Range{-kVast, kVast} : model.quantities[i].freedom();
    const double best = ends.low == ends.high || slack_with(ends.low) > slack_with(ends.high) ? ends.low : ends.high;
    choices[1].push_back({best, best});
  }
  return choices;
}

class BreakingSearch {
 public:
  using Combination = Presets::Combination;

  BreakingSearch(const Presets& presets, const RuleModel& model, std::size_t& steps)
      : presets_(presets),
        model_(model),
        steps_(steps),
        enclosure_(model.rule()),
        choices_(likely_choices(model)),
        default_numbers_(numbers_under(presets.defaults())) {}

  std::vector<BreakingAnswers> run() {
    presets_.search(
        [&](const Combination& partial) { return repeats_a_finding(partial) || holds_for_a_likely_choice(partial); },
        [&](const Combination& combination) {
          if (is_at_fault(combination)) found_.push_back(with_fewest_answers(combination));
          return found_.size() == kMostBreakingAnswers || judged_.size() >= kMostCombinationsJudged;
        });
    std::vector<BreakingAnswers> described;
    described.reserve(found_.size());
    for (const Combination& combination : found_) described.push_back(describe(combination));
    return described;
  }

 private:
  Box numbers_under(const Combination& combination) const {
    return presets_.bounds(combination, box_of(model_), Presets::NumberAnswers::Default);
  }

  /// Whether one choice of the builder's is seen to make the rule hold, however the other questions are answered.
  bool holds_for_a_likely_choice(const Combination& partial) {
    return std::ranges::any_of(choices_, [&](const Box& choice) {
      steps_ += model_.rule().size();
      return enclosure_.over(presets_.bounds(partial, choice, Presets::NumberAnswers::Default)) == Truth::Holds;
    });
  }

  bool repeats_a_finding(const Combination& partial) const {
    return std::ranges::any_of(found_, [&](const Combination& found) {
      for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i] != 0 && (i >= partial.size() || partial[i] != found[i])) return false;
      }
      return true;
    });
  }

  bool breaks(const Combination& combination) {
    const auto [entry, is_new] = judged_.try_emplace(combination);
    if (is_new) {
      entry->second = !holds_for_a_likely_choice(combination) &&
                      fails_for_every_choice(presets_.answered(combination, Presets::NumberAnswers::Default), steps_);
    }
    return entry->second;
  }

  bool is_at_fault(const Combination& combination) {
    return breaks(combination) && numbers_under(combination) != default_numbers_;
  }

  Combination with_fewest_answers(Combination combination) {
    for (std::size_t& option : combination) {
      const std::size_t given = std::exchange(option, 0);
      if (given != 0 && !is_at_fault(combination)) option = given;
    }
    return combination;
  }

  bool holds_with_another_option(Combination combination, std::size_t question) {
    std::size_t& option = combination[question];
    for (option = 1; option < presets_.questions()[question].options.size(); ++option) {
      if (!breaks(combination)) return true;
    }
    return false;
  }

  BreakingAnswers describe(const Combination& combination) {
    BreakingAnswers result{{}, presets_.answered(combination, Presets::NumberAnswers::Any)};
    for (std::size_t i = 0; i < combination.size(); ++i) {
      const auto& [question, options] = presets_.questions()[i];
      if (combination[i] != 0 || holds_with_another_option(combination, i))
        result.answers.emplace_back(question, options[combination[i]]);
    }
    return result;
  }

  const Presets& presets_;
  const RuleModel& model_;
  std::size_t& steps_;
  Enclosure enclosure_;
  std::array<Box, 2> choices_;
  Box default_numbers_;
  std::map<Combination, bool> judged_;
  std::vector<Combination> found_;
};

}  // namespace

std::vector<BreakingAnswers> answers_breaking(const View& view, const RuleModel& model, std::size_t& steps) {
  const Presets presets(view, model);
  if (presets.questions().empty()) return {};
  return BreakingSearch(presets, model, steps).run();
}

bool fails_for_every_choice(const RuleModel& model, std::size_t& steps) {
  constexpr std::size_t kMostBoxes = 64;
  Enclosure enclosure(model.rule());
  std::deque<Box> boxes{box_of(model)};
  for (std::size_t tried = 0; !boxes.empty(); boxes.pop_front()) {
    Box& box = boxes.front();
    steps += model.rule().size();
    const Truth truth = enclosure.narrow(box);
    if (truth == Truth::Fails) continue;
    const auto widest =
        std::ranges::max_element(box, {}, [](const Range& range) { return range.high / 2 - range.low / 2; });
    if (truth == Truth::Holds || ++tried == kMostBoxes || widest->low == widest->high) return false;
    const Range whole = *widest;
    *widest = {whole.low, cut_in(whole)};
    boxes.push_back(box);
    *widest = {next_above(cut_in(whole)), whole.high};
    boxes.push_back(box);
  }
  return true;
}

}  // namespace opengdd
