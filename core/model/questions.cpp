#include "core/model/questions.hpp"

#include "core/format/personalization.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

Option read_option(const Value& written) {
  Option option{written["id"].text(), written["label"].text(), written["notes"].text(), {}, written["id"].text_place()};
  for (const Value& set : written["sets"].members()) {
    if (set.is_number()) option.sets.push_back({set.name(), set.number(), set.place()});
  }
  return option;
}

Question read_question(const Value& written) {
  Question question{.id = written["id"].text(),
                    .prompt = written["prompt"].text(),
                    .notes = written["notes"].text(),
                    .default_answer = written["default"],
                    .place = written["id"].text_place()};
  if (written["type"].text() == "number") {
    question.type = Question::Type::Number;
    question.key = written["sets"].text();
  } else if (written["type"].text() == "choice") {
    question.type = Question::Type::Choice;
    for (const Value& option : written["options"].items()) {
      if (option["id"].is_text()) question.options.push_back(read_option(option));
    }
  }
  return question;
}

Result<> apply_option(const Question& question, std::string_view answer, Answers& answers) {
  const Option* option = question.option(answer);
  if (option == nullptr) {
    std::vector<std::string_view> ids(question.options.size());
    std::ranges::transform(question.options, ids.begin(), &Option::id);
    return Failure{fmt::format("The answer to `{}` must be {}, not `{}`.", question.id, list_of(ids, "or"), answer)};
  }
  for (const Setter& set : option->sets) answers.keys[set.key] = {set.number, question.id};
  return {};
}

Result<> apply_number(const View& view, const Question& question, std::string_view answer, Answers& answers) {
  if (!is_number(answer) || !std::isfinite(parse_number(answer))) {
    return Failure{fmt::format("The answer to `{}` must be a number, as in 0.5, not `{}`.", question.id, answer)};
  }
  const double number = parse_number(answer);
  if (const auto range = range_of(view, question.key); range && !range->contains(number)) {
    return Failure{fmt::format("The answer {} to `{}` is outside the range of `{}`, {}.", answer, question.id,
                               question.key, describe_range(*range))};
  }
  if (!question.key.empty()) answers.keys[question.key] = {number, question.id};
  return {};
}

}  // namespace

const Option* Question::option(std::string_view option_id) const {
  const auto found = std::ranges::find(options, option_id, &Option::id);
  return found == options.end() ? nullptr : &*found;
}

bool Question::sets_numbers() const {
  return !key.empty() || std::ranges::any_of(options, [](const Option& each) { return !each.sets.empty(); });
}

std::string default_answer_of(const Question& question) {
  const Value& answer = question.default_answer;
  return answer.is_number() ? format_number(answer.number()) : answer.text();
}

Value personalization_of(const View& view) { return Value::of_file(view, kPersonalizationFile); }

std::vector<Question> questions_of(const View& view) {
  std::vector<Question> questions;
  for (const Value& question : personalization_of(view)["questions"].items()) {
    if (question["id"].is_text()) questions.push_back(read_question(question));
  }
  return questions;
}

const std::string& prompt_of(const View& view, const names::Question& question) {
  return *view.find(kQuestion, question.id);
}

const std::string& label_of(const View& view, const names::Option& option) {
  return *view.find(kOption, full_id_of(option));
}

std::span<const std::string> option_ids_of(const View& view, std::string_view question) {
  const auto* ids = view.find(kOptionIds, question);
  return ids == nullptr ? std::span<const std::string>() : *ids;
}

NumbersByName Answers::numbers() const {
  NumbersByName numbers;
  for (const auto& [key, answered] : keys) numbers.emplace(key, answered.number);
  return numbers;
}

Declarations<Assignment> assignments_of(const View& view, std::string_view key) { return view.all(kAssignment, key); }

bool can_be_answered(const View& view, std::string_view key) { return takes_answers(view, key); }

Answers resolve_answers(const View& view, const TypedPairs& given) {
  Answers answers;
  std::map<std::string_view, std::string_view> by_question;
  for (const auto& [id, answer] : given) {
    by_question[id] = answer;
    if (view.has(kQuestion, id)) continue;
    answers.failures.push_back(
        {fmt::format("There is no question `{}`.{}", id, did_you_mean(view.nearest(kQuestion, id)))});
  }
  for (const Question& question : questions_of(view)) {
    const Value& fallback = question.default_answer;
    const auto answer =
        by_question.try_emplace(question.id, fallback.is_text() ? fallback.text() : fallback.place().text())
            .first->second;
    Result<> applied;
    if (question.type == Question::Type::Choice) applied = apply_option(question, answer, answers);
    if (question.type == Question::Type::Number) applied = apply_number(view, question, answer, answers);
    if (!applied) answers.failures.push_back(applied.error());
  }
  return answers;
}

Result<> check_answers(const View& view, const TypedPairs& given) {
  if (given.empty()) return {};
  const std::vector<Failure> of_defaults = resolve_answers(view, {}).failures;
  std::vector<std::string> reasons;
  for (const Failure& failure : resolve_answers(view, given).failures) {
    if (!is_among(failure, of_defaults)) reasons.push_back(one_line(failure.reason));
  }
  return reasons.empty() ? Result<>() : Failure{join(reasons, " ")};
}

TypedPairs answers_in_force(const Design& design) {
  TypedPairs answers = design.chosen_answers();
  std::erase_if(answers, [&](const auto& answer) { return !resolve_answers(design, {answer}).failures.empty(); });
  return answers;
}

}  // namespace opengdd
