#include "core/balance/wording.hpp"
#include "core/export/brief/brief.hpp"
#include "core/export/code/dialect.hpp"

namespace opengdd {
namespace {

Literal placed(const SourceLine& place, std::initializer_list<std::pair<std::string_view, Literal>> members) {
  Literal literal = Literal::group(members);
  literal.add("file", place.file);
  literal.add("line", Literal::count(place.line));
  return literal;
}

Literal stretch_literal(const SafeStretch& stretch) {
  return Literal::group({{"low", stretch.is_endless_below ? Literal() : Literal(stretch.shown.low)},
                         {"high", stretch.is_endless_above ? Literal() : Literal(stretch.shown.high)}});
}

Literal rule_literal(const RuleEntry& rule) {
  return placed(SourceLine::of(rule.name_place), {{"name", rule.name}, {"text", rule.rule->line}});
}

Literal target_literal(const CitingSentence& sentence) {
  return placed(SourceLine::of(sentence.place), {{"text", sentence.text}});
}

Literal number_literal(const BriefNumber& number) {
  return placed(number.place,
                {{"key", number.key},
                 {"kind", number.is_open ? "open" : "ranged"},
                 {"whole", Literal::boolean(number.must_be_whole)},
                 {"range", number.range ? Literal::list(std::array{number.range->low, number.range->high}) : Literal()},
                 {"guess", number.written},
                 {"safe", Literal::list(number.safe.stretches, stretch_literal)},
                 {"summary", describe_safe_values(number.safe)},
                 {"description", Literal::text_or_null(number.description)},
                 {"rules", Literal::list(number.rules, rule_literal)},
                 {"targets", Literal::list(number.targets, target_literal)},
                 {"followers", Literal::list(number.ranged_followers)}});
}

Literal option_literal(const Option& option) {
  Literal literal =
      Literal::group({{"id", option.id}, {"label", option.label}, {"notes", Literal::text_or_null(option.notes)}});
  Literal& sets = literal.add("sets", Literal::group());
  for (const Setter& set : option.sets) sets.add(set.key, set.number);
  return literal;
}

Literal question_literal(const BriefQuestion& each) {
  constexpr std::array kTypes{"text", "number", "choice"};
  const Question& question = each.question;
  return placed(SourceLine::of(question.place), {{"id", question.id},
                                                 {"prompt", question.prompt},
                                                 {"notes", Literal::text_or_null(question.notes)},
                                                 {"type", kTypes.at(static_cast<std::size_t>(question.type))},
                                                 {"sets", Literal::text_or_null(question.key)},
                                                 {"options", Literal::list(question.options, option_literal)},
                                                 {"default", Literal::of(question.default_answer)},
                                                 {"answer", each.answer}});
}

Literal passage_literal(const BriefPassage& each) {
  return placed(SourceLine::of(each.passage.place),
                {{"kind", each.passage.tag == Tag::Kind::Delegated ? "delegated" : "personalized"},
                 {"question", Literal::text_or_null(each.passage.id)},
                 {"answer", each.answer},
                 {"ruleset", Literal::text_or_null(each.ruleset)},
                 {"text", each.passage.text}});
}

Literal contract_literal(const BriefContract& each) {
  const auto choice_literal = [](const BriefContract::Choice& choice) {
    return Literal::group({{"question", choice.question},
                           {"asks", choice.asks},
                           {"answer", Literal::text_or_null(choice.answer)},
                           {"meaning", choice.meaning}});
  };
  const auto value_literal = [](const ContractValue& value) {
    return Literal::group({{"id", value.id}, {"description", value.description}, {"number", value.number}});
  };
  const auto rows_literal = [](const BriefContract::RowSet& set) {
    return Literal::group({{"id", set.id}, {"meaning", Literal::text_or_null(set.meaning)}, {"rows", set.rows}});
  };
  return placed(each.place, {{"id", each.contract.id},
                             {"contract", each.contract.identity},
                             {"checked", Literal::boolean(each.contract.is_checked)},
                             {"summary", each.contract.summary},
                             {"mechanism", Literal::list(each.mechanism)},
                             {"answers", Literal::list(each.choices, choice_literal)},
                             {"values", Literal::list(each.contract.values, value_literal)},
                             {"rows", Literal::list(each.row_sets, rows_literal)}});
}

Literal test_literal(const Test& test) {
  return placed(SourceLine::of(test.place), {{"name", test.name},
                                             {"title", test.title},
                                             {"stage", Literal::text_or_null(test.stage)},
                                             {"generated", Literal::boolean(test.is_generated)},
                                             {"test", Literal::of(test.body)},
                                             {"text", Literal::text_or_null(test.text)}});
}

Literal warning_literal(const BriefWarning& warning) { return placed(warning.place, {{"message", warning.message}}); }

}  // namespace

std::string write_brief_json(const Brief& brief) {
  return write_json_file(Literal::group({
      {"package", Literal::group({{"id", brief.id}, {"title", brief.title}, {"version", brief.version}})},
      {"warnings", Literal::list(brief.warnings, warning_literal)},
      {"numbers", Literal::list(brief.numbers, number_literal)},
      {"questions", Literal::list(brief.questions, question_literal)},
      {"delegated", Literal::list(brief.passages, passage_literal)},
      {"contracts", Literal::list(brief.contracts, contract_literal)},
      {"tests", Literal::list(brief.tests, test_literal)},
  }));
}

}  // namespace opengdd
