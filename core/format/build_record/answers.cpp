#include "core/format/build_record/answers.hpp"

#include "core/format/build_record/source.hpp"
#include "core/format/members.hpp"
#include "core/format/personalization.hpp"
#include "core/format/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void check_recorded_number(Check& check, const JsonValue& question, const JsonValue& answer) {
  const std::string& key = question["sets"].string;
  const auto range = is_source_readable(check, kTuningFile) ? range_of(check, key) : std::nullopt;
  if (!range || range->contains(answer.number)) return;
  check.report(Code::BuildAnswerRejected, answer.span, "{}", outside_range_message(answer.number, key, *range))
      .note(check.place_of(kRange, key), "the range is set here");
}

void check_recorded_choice(Check& check, const JsonValue& question, const JsonValue& answer) {
  const std::vector<std::string_view> ids = option_ids(question);
  if (is_among(answer.string, ids)) return;
  check
      .report(Code::BuildAnswerOption, answer.mark(), "The answer must be the id of one of the options: {}.",
              list_of(ids, "or"))
      .suggest(nearest_of(ids, answer.string));
}

void check_recorded_answer(Check& check, const JsonValue& question, const JsonValue& answer) {
  const bool wants_number = question["type"].is("number");
  if (wants_number ? !answer.is_number() : !answer.is_string()) {
    Finding& finding =
        check.report(Code::BuildAnswerType, answer.mark(), "The answer to `{}` must be {}, but it is {}.",
                     shortened(answer.key), wants_number ? "a number" : "text in double quotes", describe_json(answer));
    if (wants_number) offer_unquoted_number(finding, answer);
  } else if (wants_number) {
    check_recorded_number(check, question, answer);
  } else if (question["type"].is("choice")) {
    check_recorded_choice(check, question, answer);
  }
}

void apply_answer(const JsonValue& question, const JsonValue& answer,
                  std::map<std::string_view, AnsweredNumber>& numbers) {
  const std::string& id = question["id"].string;
  if (question["type"].is("number") && answer.is_number()) numbers[question["sets"].string] = {answer.number, id};
  if (!question["type"].is("choice")) return;
  for (const JsonValue& set : option_of(question, answer.string)["sets"].members()) {
    if (set.is_number()) numbers[set.key] = {set.number, id};
  }
}

}  // namespace

std::map<std::string_view, AnsweredNumber> check_build_answers(Check& check) {
  const JsonValue& recorded = check.json().root["personalization"]["answers"];
  const Members answers(recorded, Members::Keep::All);
  for (const JsonValue& answer : answers) {
    if (check.has(kQuestion, answer.key)) continue;
    check
        .report(Code::BuildAnswerUnknown, answer.name_span(), "`{}` is not a question in personalization.json.",
                shortened(answer.key))
        .suggest(check.nearest(kQuestion, answer.key));
  }

  std::map<std::string_view, AnsweredNumber> numbers;
  const File* file = check.contents(kPersonalizationFile);
  if (file == nullptr) return numbers;
  for (const JsonValue& question : file->json().root["questions"].elements()) {
    if (!question["id"].is_string()) continue;
    const JsonValue& answer = answers[question["id"].string];
    if (answer.exists()) {
      check_recorded_answer(check, question, answer);
    } else if (recorded.is_object()) {
      check.report(Code::BuildAnswerMissing, recorded.mark(),
                   "Record the answer to `{}`, even if the build used its default.", shortened(question["id"].string));
    }
    apply_answer(question, answer.exists() ? answer : question["default"], numbers);
  }
  return numbers;
}

}  // namespace opengdd
