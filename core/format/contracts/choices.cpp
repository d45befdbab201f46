#include "core/format/contracts/choices.hpp"

#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/conditions.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLongestQuote = 300;

void report_missing_answer(Check& check, const Adoption& adoption, const JsonValue& question) {
  const Members& options = adoption.options_of(question.key);
  check
      .report(Code::ContractAnswerMissing, mark_of_designer_map(adoption, "answers"), "`{}` needs an answer, {}: {}",
              shortened(question.key), list_of(options.names(), "or"),
              shortened(question["asks"].string, kLongestQuote))
      .note(question.mark(), "the question");
  for (const JsonValue& option : options) {
    offer_designer_entry(check, fmt::format("Answer `{}` with `{}`", question.key, option.key), "answers",
                         {question.key, quote_json(option.key)});
  }
}

void report_missing_value(Check& check, const Adoption& adoption, const JsonValue& declaration) {
  check
      .report(Code::ContractValueMissing, mark_of_designer_map(adoption, "values"),
              "The contract needs the value `{}`: {}", shortened(declaration.key),
              shortened(declaration["description"].string, kLongestQuote))
      .note(declaration.mark(), "it is declared here");
  const auto range = read_value_range(declaration["range"]);
  const std::string number = format_number(range ? std::clamp(0.0, range->low, range->high) : 0);
  offer_designer_entry(check, fmt::format("Add the value `{}`", declaration.key), "values",
                       {declaration.key, accepts_form(declaration, "number") ? number : quote_json("")});
}

void report_wrong_form(Check& check, const JsonValue& declaration, const JsonValue& value) {
  const bool takes_number = accepts_form(declaration, "number");
  std::vector<std::string_view> forms;
  if (takes_number) forms.emplace_back("a number");
  if (accepts_form(declaration, "citation")) forms.emplace_back("a tuning key in quotes");
  Finding& finding = check.report(Code::ContractValueType, value.mark(), "`{}` must be {}, but it is {}.",
                                  shortened(value.key), join(forms, " or "), describe_json(value));
  if (takes_number) offer_unquoted_number(finding, value);
}

void check_supplied_value(Check& check, const Adoption& adoption, const JsonValue& value,
                          const ResolvedValue& resolved) {
  if (value.is_string()) check_value_citation(check, adoption, value, resolved);
  const JsonValue& declaration = adoption.declarations[value.key];
  const auto range = read_value_range(declaration["range"]);
  if (!range || !resolved.number || range->contains(*resolved.number)) return;
  check
      .report(Code::ContractValueRange, value.mark(), "`{}` is {}, which is outside the contract's range, {}.",
              shortened(value.key), format_outside(*resolved.number, *range), describe_range(*range))
      .note(declaration["range"].span, "the range is set here");
}

}  // namespace

Span mark_of_designer_map(const Adoption& adoption, std::string_view map) {
  return adoption.root[map].exists() ? adoption.root[map].name_span() : adoption.root.mark();
}

void offer_designer_entry(Check& check, std::string title, std::string_view map, const NewJsonChild& entry) {
  // Laying out an edit reads the text around it, so the number of edits is bounded.
  constexpr std::size_t kMostOffers = 64;
  Finding& finding = check.reported().back();
  const JsonValue& root = check.json().root;
  if (check.reported().size() > kMostOffers || finding.fixes.size() >= kMostOffers) return;
  if (root[map].exists() && !root[map].is_object()) return;
  const JsonEditor editor(check.text(), root);
  TextEdit edit = root[map].exists() ? editor.insert(root[map], nullptr, {entry})
                                     : editor.insert(root, nullptr, {{std::string(map), json_object_text({entry})}});
  finding.fix(std::move(title), edit.span, std::move(edit.text), FixSafety::Unsafe);
}

void check_contract_answers(Check& check, const Adoption& adoption) {
  constexpr Code kUnknown = Code::ContractAnswerUnknown;
  for (const JsonValue& question : adoption.questions) {
    if (adoption.awaits_answer(question.key)) report_missing_answer(check, adoption, question);
  }
  for (const JsonValue& answer : adoption.answers) {
    if (report_if_undeclared(check, kUnknown, adoption.questions, "question", answer.key, answer.name_span())) continue;
    const Members& options = adoption.options_of(answer.key);
    if (!adoption.is_asked(answer.key)) {
      check
          .report(Code::ContractAnswerNotAsked, answer.name_span(),
                  "With your other choices `{}` is not asked, so this answer has no effect.", shortened(answer.key))
          .note(adoption.questions[answer.key]["when"].mark(), "it is asked when this holds");
    } else if (!answer.is_string() || !options.has(answer.string)) {
      check
          .report(kUnknown, answer.mark(), "The answer to `{}` must be one of its options: {}.", shortened(answer.key),
                  list_of(options.names(), "or"))
          .suggest(answer.is_string() ? options.nearest(answer.string) : "");
    }
  }
}

void check_contract_values(Check& check, const Adoption& adoption, const ResolvedValues& resolved) {
  for (const JsonValue& declaration : adoption.declarations) {
    if (adoption.is_active(declaration.key) && !adoption.values.has(declaration.key)) {
      report_missing_value(check, adoption, declaration);
    }
  }
  for (const JsonValue& value : adoption.values) {
    if (report_if_undeclared(check, Code::ContractValueUnknown, adoption.declarations, "value", value.key,
                             value.name_span()))
      continue;
    const JsonValue& declaration = adoption.declarations[value.key];
    if (!adoption.is_active(value.key)) {
      check
          .report(Code::ContractValueInactive, value.name_span(),
                  "With your other choices the contract does not use `{}`. Remove it.", shortened(value.key))
          .note(declaration["when"].mark(), "it is used when this holds");
    } else if (const auto found = resolved.find(value.key); found != resolved.end()) {
      check_supplied_value(check, adoption, value, found->second);
    } else {
      report_wrong_form(check, declaration, value);
    }
  }
}

}  // namespace opengdd
