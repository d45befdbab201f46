#include "core/format/personalization.hpp"

#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

bool is_question_id(const JsonValue& id) {
  for (std::size_t offset = 0; offset < id.string.size(); ++offset) {
    if (is_white_space(scalar_at(id.string, offset).value)) return false;
  }
  return !id.string.empty();
}

Shape question_shape(std::string_view type) {
  using namespace shapes;
  const Shape key = tuning_key();
  const Shape option = object({
      required("id", words(), "The option's id, unique in its question."),
      required("label", words(), "The option as the builder sees it."),
      optional("notes", text(), "Notes for the builder."),
      optional("sets", map(number()).with_keys(key).non_empty(), "The numbers that choosing this option sets."),
  });
  Shape answer = type == "number" ? number() : text();
  if (type == "choice") answer = answer.naming(kOption);
  Shape question = object({
      required("id", text().where(is_question_id, "one word with no spaces"),
               "The id that a `> PERSONALIZATION:` tag names."),
      required("prompt", words(), "The question that the builder is asked."),
      required("type", one_of({"choice", "text", "number"}), "The kind of answer."),
      required("default", answer, "The answer when a build gives none. For a choice, an option's id."),
      optional("sets", key, "For a number question: the key that receives the answer."),
      optional("notes", text(), "Notes for the builder."),
  });
  if (type == "choice")
    question.fields.push_back(required("options", list(option).non_empty(), "The answers to choose from."));
  return question;
}

const Shape& shape_of_question(const JsonValue& question) {
  static const Shape kChoice = question_shape("choice");
  static const Shape kNumber = question_shape("number");
  static const Shape kText = question_shape("text");
  if (question["type"].is("choice")) return kChoice;
  return question["type"].is("number") ? kNumber : kText;
}

void declare_assignment(Check& check, std::string_view key, Span number, Assignment assignment) {
  if (assignment.is_default) check.declare(kDefaultAnswer, key, number, assignment.number);
  check.declare(kAssignment, key, number, std::move(assignment));
}

void declare_options(Check& check, const JsonValue& question) {
  const std::string& id = question["id"].string;
  bool has_default = false;
  for (const JsonValue& option : question["options"].elements()) {
    const JsonValue& option_id = option["id"];
    if (option_id.is_string())
      check.declare(kOption, owned_name(id, option_id.string), option_id.text_span(), option["label"].string);
    const bool is_default =
        option_id.is_string() && question["default"].is(option_id.string) && !std::exchange(has_default, true);
    for (const JsonValue& set : option["sets"].members()) {
      check.refer(kKey, set.key, Use::Field, set.name_span());
      if (set.is_number()) declare_assignment(check, set.key, set.span, {id, option_id.string, set.number, is_default});
    }
  }
  std::vector<std::string_view> ids = option_ids(question);
  std::stable_partition(ids.begin(), ids.end(),
                        [&](std::string_view option) { return question["default"].is(option); });
  check.declare(kOptionIds, id, {}, {ids.begin(), ids.end()});
  if (const JsonValue& chosen = question["default"]; chosen.is_string()) {
    check.refer(kOption, owned_name(id, chosen.string), Use::Field, chosen.text_span());
  }
}

/// §5 "Choice answers" and "Numeric answers".
void check_assignment(Check& check, std::string_view key, Span key_span, const JsonValue& number) {
  if (key.starts_with(kAdoption.prefix)) {
    check.report(Code::PersonalizationSetsTarget, key_span, "An answer cannot set `{}`: a contract's values are fixed.",
                 shortened(key));
    return;
  }
  if (!are_keys_known(check)) return;
  const TuningNumber* target = find_key(check, key);
  const auto range = range_of(check, key);
  if (target == nullptr) {
    check
        .report(Code::PersonalizationSetsTarget, key_span, "`{}` is not in tuning.json's `values` or `open`.",
                shortened(key))
        .suggest(check.nearest(kKey, key))
        .because(MissingKey{.key = std::string(key), .may_be_value = false});
  } else if (!target->is_open && !range) {
    check
        .report(Code::PersonalizationSetsUnranged, key_span,
                "`{}` is decided, so an answer cannot set it. Give it a range first.", key)
        .note(check.place_of(kKey, key), "it is decided here");
  } else if (range && number.is_number() && !range->contains(number.number)) {
    check.report(Code::PersonalizationSetsRange, number.span, "{}", outside_range_message(number.number, key, *range))
        .note(check.place_of(kRange, key), "the range is set here")
        .because(OutOfRange{std::string(key)});
  }
}

/// ADVICE_VALUE_OVERRIDDEN, for a key that this number of a default answer sets.
void advise_on_override(Check& check, const std::string& key, const JsonValue& number) {
  const TuningNumber* entry = are_keys_known(check) ? find_key(check, key) : nullptr;
  if (entry == nullptr || entry->is_open || !entry->number || !default_of(check, key)) return;
  const bool is_last = check.place_of(kDefaultAnswer, key)->span == number.span;
  if (!is_last || *entry->number == number.number) return;
  const Place place = *check.place_of(kKey, key);
  const auto [written, answered] = format_apart(*entry->number, number.number, Digits::Full);
  check.on(place)
      .report(Code::AdviceValueOverridden, place.span,
              "`{}` is {} here, but the default answer sets it to {}, and that is what a build gets.", key, written,
              answered)
      .note(check.place_at(number.span), "the default answer")
      .because(OverriddenValue{key});
}

void check_choice(Check& check, const JsonValue& question) {
  const JsonValue& options = question["options"];
  check_unique_ids(check, options, Code::PersonalizationOptionId, "option");
  const std::vector<std::string_view> ids = option_ids(question);
  for (const JsonValue& option : options.elements()) {
    for (const JsonValue& set : option["sets"].members()) check_assignment(check, set.key, set.name_span(), set);
  }
  const JsonValue& chosen = question["default"];
  for (const JsonValue& set : option_of(question, chosen.string)["sets"].members())
    advise_on_override(check, set.key, set);
  if (!options.is_array() || !chosen.is_string() || is_among(chosen.string, ids)) return;
  check
      .report(Code::PersonalizationDefaultOption, chosen.mark(),
              "The default must be the id of one of the options: {}.", list_of(ids, "or"))
      .suggest(nearest_of(ids, chosen.string));
}

}  // namespace

const Naming kQuestionNaming{"§5", fixed_home<kPersonalizationFile>, is_segment, kSegmentAdvice};
const Naming kOptionNaming{"§5", fixed_home<kPersonalizationFile>, is_segment, kSegmentAdvice};

const Shape& personalization_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("questions", list(chosen(shape_of_question)), "What each build is asked. Answers apply in this order."),
  });
  return kShape;
}

std::vector<std::string_view> option_ids(const JsonValue& question) {
  std::vector<std::string_view> ids;
  for (const JsonValue& option : question["options"].elements()) {
    if (option["id"].is_string()) ids.emplace_back(option["id"].string);
  }
  return ids;
}

const JsonValue& option_of(const JsonValue& question, std::string_view id) {
  for (const JsonValue& option : question["options"].elements()) {
    if (option["id"].is(id)) return option;
  }
  return missing_json();
}

void declare_questions(Check& check) {
  for (const JsonValue& question : check.json().root["questions"].elements()) {
    const JsonValue& id = question["id"];
    const JsonValue& sets = question["sets"];
    if (id.is_string()) check.declare(kQuestion, id.string, id.text_span(), question["prompt"].string);
    if (question["type"].is("choice")) declare_options(check, question);
    if (!sets.is_string()) continue;
    check.refer(kKey, sets.string, Use::Field, sets.text_span());
    if (const JsonValue& number = question["default"]; question["type"].is("number") && number.is_number()) {
      declare_assignment(check, sets.string, number.span, {id.string, "", number.number, true});
    }
  }
}

void check_questions(Check& check) {
  const JsonValue& root = check.json().root;
  check_shape(check, root, personalization_shape(), ShapeRules(Code::PersonalizationSchema));
  check_unique_ids(check, root["questions"], Code::PersonalizationQuestionId, "question");
  for (const JsonValue& question : root["questions"].elements()) {
    const JsonValue& sets = question["sets"];
    if (question["type"].is("choice")) check_choice(check, question);
    if (question["type"].is("number")) {
      if (!sets.is_string()) continue;
      check_assignment(check, sets.string, sets.mark(), question["default"]);
      advise_on_override(check, sets.string, question["default"]);
    } else if (sets.exists()) {
      check.report(Code::PersonalizationSetsType, sets.name_span(),
                   "Only a `number` question has `sets`. For a choice, put `sets` on each option.");
    }
  }
}

}  // namespace opengdd
