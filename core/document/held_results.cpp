#include "core/document/held_results.hpp"

#include <algorithm>

#include "core/model/name.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

Datum case_data(const TypedPairs& answers, Datum result) {
  const auto pair_data = [](const auto& pair) { return Datum::list({pair.first, pair.second}); };
  return Datum::group({{"answers", Datum::list_of(answers, pair_data)}, {"result", std::move(result)}});
}

}  // namespace

HeldResults::HeldResults(const Design& design, const Design& shown, const TypedPairs& opening_answers)
    : opening_(design, {.answers = opening_answers}) {
  for (const Question& question : questions_of(design)) {
    Choices choices{question.id, default_answer_of(question)};
    for (const Option& option : question.options) {
      const names::Option name{std::string(question.id), std::string(option.id)};
      if (option.id == choices.opening || is_declared(shown, name)) choices.options.push_back(option.id);
    }
    for (const auto& [id, answer] : opening_answers) {
      if (id == question.id) choices.opening = answer;
    }
    choices_.push_back(std::move(choices));
  }
}

Datum HeldResults::cases_of(const std::function<Datum(const Build&)>& result_in) {
  const std::size_t steps_before = opening_.steps();
  Datum first = result_in(opening_);
  const std::size_t steps = opening_.steps() - steps_before + 1;
  std::set<std::string_view> read = opening_.questions_read();
  Datum cases = Datum::list();
  if (read.empty()) {
    cases.add(case_data({}, std::move(first)));
    return cases;
  }
  opening_ = opening_.with(opening_.scenario());
  const std::size_t most = std::min({kMostHeldCases, kMostHeldBytes / first.as_json().size(), kMostHeldSteps / steps});
  // Under another answer, an `if` may take a branch that reads more questions.
  for (std::size_t known = 0; known < read.size();) {
    known = read.size();
    cases = Datum::list();
    for (const TypedPairs& answers : combinations_of(read, most)) {
      const Build build = opening_.with({.answers = answers});
      cases.add(case_data(answers, result_in(build)));
      read.insert(build.questions_read().begin(), build.questions_read().end());
    }
  }
  return cases;
}

std::vector<TypedPairs> HeldResults::combinations_of(const std::set<std::string_view>& questions,
                                                     std::size_t most) const {
  std::vector<TypedPairs> combinations(1);
  for (const Choices& choices : choices_) {
    if (!questions.contains(choices.question)) continue;
    const bool varies = !choices.options.empty() && combinations.size() * choices.options.size() <= most;
    const auto answers = varies ? choices.options : std::vector<std::string_view>{choices.opening};
    std::vector<TypedPairs> longer;
    for (const TypedPairs& combination : combinations) {
      for (const std::string_view answer : answers)
        longer.emplace_back(combination).emplace_back(choices.question, answer);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

Datum reading_data(const Evaluation& evaluation) {
  if (const auto number = evaluation.number())
    return evaluation.rests_on_guess ? Datum::group({{"number", number}, {"isGuess", true}}) : Datum(*number);
  if (!evaluation.lack) return Datum::group({{"words", evaluation.text()}, {"isGuess", evaluation.rests_on_guess}});
  if (evaluation.lack->kind == Lack::Kind::AbsentField) return {};
  if (evaluation.lack->kind == Lack::Kind::NoGuess) return Datum::group();
  return Datum::group({{"hasFault", true}, {"words", evaluation.text()}});
}

}  // namespace opengdd
