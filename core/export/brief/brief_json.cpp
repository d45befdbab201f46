#include "core/balance/wording.hpp"
#include "core/export/brief/brief.hpp"

namespace opengdd {
namespace {

Datum placed(const SourceLine& place, std::initializer_list<Datum::Member> members) {
  Datum datum = Datum::group(members);
  datum.add("file", place.file);
  datum.add("line", place.line);
  return datum;
}

Datum stretch_datum(const SafeStretch& stretch) {
  return Datum::group({{"low", stretch.is_endless_below ? Datum() : Datum(stretch.shown.low)},
                       {"high", stretch.is_endless_above ? Datum() : Datum(stretch.shown.high)}});
}

Datum rule_datum(const RuleEntry& rule) {
  return placed(SourceLine::of(rule.name_place), {{"name", rule.name}, {"text", rule.rule->line}});
}

Datum target_datum(const CitingSentence& sentence) {
  return placed(SourceLine::of(sentence.place), {{"text", sentence.text}});
}

Datum number_datum(const BriefNumber& number) {
  return placed(number.place, {{"key", number.key},
                               {"kind", number.is_open ? "open" : "ranged"},
                               {"whole", number.must_be_whole},
                               {"range", number.range},
                               {"guess", number.written},
                               {"safe", Datum::list_of(number.safe.stretches, stretch_datum)},
                               {"summary", describe_safe_values(number.safe)},
                               {"description", Datum::text_or_missing(number.description)},
                               {"rules", Datum::list_of(number.rules, rule_datum)},
                               {"checks", Datum::list_of(number.checks)},
                               {"targets", Datum::list_of(number.targets, target_datum)},
                               {"followers", Datum::list_of(number.ranged_followers)}});
}

Datum option_datum(const Option& option) {
  Datum datum =
      Datum::group({{"id", option.id}, {"label", option.label}, {"notes", Datum::text_or_missing(option.notes)}});
  Datum sets = Datum::group();
  for (const Setter& set : option.sets) sets.add(set.key, set.number);
  datum.add("sets", std::move(sets));
  return datum;
}

Datum question_datum(const BriefQuestion& each) {
  constexpr std::array kTypes{"text", "number", "choice"};
  const Question& question = each.question;
  return placed(SourceLine::of(question.place), {{"id", question.id},
                                                 {"prompt", question.prompt},
                                                 {"notes", Datum::text_or_missing(question.notes)},
                                                 {"type", kTypes.at(static_cast<std::size_t>(question.type))},
                                                 {"sets", Datum::text_or_missing(question.key)},
                                                 {"options", Datum::list_of(question.options, option_datum)},
                                                 {"default", Datum::without_notes(question.default_answer)},
                                                 {"answer", each.answer}});
}

Datum passage_datum(const BriefPassage& each) {
  return placed(SourceLine::of(each.passage.place),
                {{"kind", each.passage.tag == Tag::Kind::Delegated ? "delegated" : "personalized"},
                 {"question", Datum::text_or_missing(each.passage.id)},
                 {"answer", each.answer},
                 {"ruleset", Datum::text_or_missing(each.ruleset)},
                 {"text", each.passage.text}});
}

Datum contract_datum(const BriefContract& each) {
  const auto choice_datum = [](const BriefContract::Choice& choice) {
    return Datum::group({{"question", choice.question},
                         {"asks", choice.asks},
                         {"answer", Datum::text_or_missing(choice.answer)},
                         {"meaning", choice.meaning}});
  };
  const auto value_datum = [](const ContractValue& value) {
    return Datum::group({{"id", value.id}, {"description", value.description}, {"number", value.number}});
  };
  const auto rows_datum = [](const BriefContract::RowSet& set) {
    return Datum::group({{"id", set.id}, {"meaning", Datum::text_or_missing(set.meaning)}, {"rows", set.rows}});
  };
  return placed(each.place, {{"id", each.contract.id},
                             {"contract", each.contract.identity},
                             {"checked", each.contract.is_checked},
                             {"summary", each.contract.summary},
                             {"mechanism", Datum::list_of(each.mechanism)},
                             {"answers", Datum::list_of(each.choices, choice_datum)},
                             {"values", Datum::list_of(each.contract.values, value_datum)},
                             {"rows", Datum::list_of(each.row_sets, rows_datum)}});
}

Datum test_datum(const Test& test) {
  return placed(SourceLine::of(test.place), {{"name", test.name},
                                             {"title", test.title},
                                             {"stage", Datum::text_or_missing(test.stage)},
                                             {"generated", test.is_generated},
                                             {"test", Datum::without_notes(test.body)},
                                             {"text", Datum::text_or_missing(test.text)}});
}

Datum check_datum(const BriefCheck& check) {
  return placed(check.place, {{"collection", Datum::text_or_missing(check.collection)},
                              {"name", check.name},
                              {"text", check.line},
                              {"skipped", check.skipped}});
}

Datum warning_datum(const BriefWarning& warning) { return placed(warning.place, {{"message", warning.message}}); }

}  // namespace

std::string write_brief_json(const Brief& brief) {
  return Datum::group(
             {
                 {"package", Datum::group({{"id", brief.id}, {"title", brief.title}, {"version", brief.version}})},
                 {"warnings", Datum::list_of(brief.warnings, warning_datum)},
                 {"numbers", Datum::list_of(brief.numbers, number_datum)},
                 {"questions", Datum::list_of(brief.questions, question_datum)},
                 {"delegated", Datum::list_of(brief.passages, passage_datum)},
                 {"contracts", Datum::list_of(brief.contracts, contract_datum)},
                 {"checks", Datum::list_of(brief.checks, check_datum)},
                 {"tests", Datum::list_of(brief.tests, test_datum)},
             })
      .as_json_file();
}

}  // namespace opengdd
