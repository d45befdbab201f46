#include "core/export/brief/brief.hpp"

#include "core/balance/criteria.hpp"
#include "core/compute/judgements.hpp"
#include "core/export/brief/chosen_numbers.hpp"
#include "core/export/export.hpp"
#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"
#include "core/language/shared_messages.hpp"
#include "core/language/verdict.hpp"
#include "core/model/contracts.hpp"
#include "core/model/identity.hpp"
#include "core/model/numbers.hpp"

namespace opengdd {
namespace {

std::vector<BriefPassage> passages_to_decide(const Design& design, const std::vector<BriefQuestion>& questions) {
  std::map<std::string_view, const Datum*> answers;
  for (const BriefQuestion& each : questions) answers.emplace(each.question.id, &each.answer);
  std::vector<BriefPassage> passages;
  std::vector<Passage> rulesets;
  for (Passage& passage : passages_of(design)) {
    while (!rulesets.empty() &&
           (rulesets.back().place.file != passage.place.file || !rulesets.back().place.span.covers(passage.place.span)))
      rulesets.pop_back();
    if (passage.tag == Tag::Kind::Ruleset) {
      rulesets.push_back(std::move(passage));
      continue;
    }
    const auto answer = answers.find(passage.id);
    passages.push_back({std::move(passage), rulesets.empty() ? std::string_view() : rulesets.back().id,
                        answer == answers.end() ? Datum() : *answer->second});
  }
  return passages;
}

BriefContract::Choice choice_in(const Value& adoption, const ContractQuestion& question) {
  if (!question.is_asked) return {question.id, question.asks, {}, std::string(question.otherwise)};
  if (!question.answer) return {question.id, question.asks};
  const std::string& semantics = adoption["questions"][question.id]["options"][question.answer->id]["semantics"].text();
  return {question.id, question.asks, question.answer->id,
          fmt::format("{}{}{}", question.answer->meaning, semantics.empty() ? "" : " ", semantics)};
}

BriefContract obligations_of(const View& view, Contract contract) {
  const Value adoption = value_of(view, names::Contract{std::string(contract.id)});
  std::erase_if(contract.values, [](const ContractValue& value) { return !value.is_active; });
  BriefContract brief{std::move(contract), SourceLine::of(adoption.place())};
  brief.lacks_its_pack = adoption["pack"].exists() && !brief.contract.is_checked;
  for (const Value& line : adoption["mechanism"].items()) brief.mechanism.emplace_back(line.text());
  for (const ContractQuestion& question : brief.contract.questions)
    brief.choices.push_back(choice_in(adoption, question));
  for (const Value& set : adoption["declares"]["rows"].members()) {
    Datum rows = Datum::list_of(adoption["rows"][set.name()].items(),
                                [](const Value& row) { return Datum::without_notes(row); });
    const std::string_view meaning = set[rows.value().items().empty() ? "when-empty" : "description"].text();
    brief.row_sets.push_back({set.name(), meaning, std::move(rows)});
  }
  return brief;
}

void warn_of_errors(const Design& design, std::vector<BriefWarning>& warnings) {
  constexpr std::size_t kMostErrorsListed = 20;
  SharedMessages messages(design.package());
  std::size_t errors = 0;
  for (const auto& [path, file] : design.package().files()) {
    for (const Finding* finding : editor_findings(*file)) {
      if (finding->severity != Severity::Error || !belongs_to_package(*finding) || ++errors > kMostErrorsListed)
        continue;
      warnings.push_back({"An error: " + messages.message_of(*finding), SourceLine::of(finding->place)});
    }
  }
  if (errors <= kMostErrorsListed) return;
  warnings.push_back(
      {fmt::format("There are {} more errors. `opengdd-lsp validate` lists them.", errors - kMostErrorsListed),
       {kManifestFile}});
}

/// §4 Evaluation, rule 6: the rule fails in just this way over numbers that the package decides.
bool is_an_error(const Design& design, const RuleEntry& rule, const Judgement& judgement) {
  const auto is_decided = [&](const std::string& name) {
    return quantity_of(design, name).value_or(Quantity()).decided_in(Environment::Defaults).has_value();
  };
  return std::ranges::all_of(rule.rule->names, is_decided) &&
         default_build(design).judge(rule.name).complaint.text() == judgement.complaint.text();
}

/// What would make `export` refuse this build, unless it is among the errors already.
void warn_of_broken_rules(const Build& build, const Design& design, std::vector<BriefWarning>& warnings) {
  for (const RuleEntry& rule : rules_of(design)) {
    const Judgement judgement = build.judge(rule.name);
    if (!judgement.fails() || is_an_error(design, rule, judgement)) continue;
    warnings.push_back({fmt::format("The rule `{}` is false with these answers: {}.", rule.name, judgement.reason()),
                        SourceLine::of(rule.name_place)});
  }
}

/// The brief cannot quote such a test, and no build conforms without it.
void withhold_hidden_tests(Brief& brief) {
  for (const Test& test : brief.tests) {
    if (!test.is_hidden) continue;
    brief.warnings.push_back(
        {"This test is commented out, but the format still holds a build to it. Delete it, or take "
         "it out of the comment.",
         SourceLine::of(test.place)});
  }
  std::erase_if(brief.tests, [](const Test& test) { return test.is_hidden; });
}

void add_checks(const Build& build, Brief& brief) {
  for (const CheckTally& tally : tallies_of(build)) {
    const SourceLine place = SourceLine::of(place_of_check(build.view(), *tally.check));
    if (tally.fault) brief.warnings.push_back({tally.fault_words(), place});
    if (!tally.failures.empty() && tally.collection.empty()) {
      brief.warnings.push_back({fmt::format("The check `{}` is false with these answers: {}.", tally.check->name,
                                            tally.failures.front().judgement.reason()),
                                place});
    } else if (!tally.failures.empty()) {
      const CheckFailure& first = tally.failures.front();
      brief.warnings.push_back({fmt::format("The check `{}` is false for {} with these answers. For `{}`: {}.",
                                            tally.check->name, count_of(tally.failures.size(), "record"),
                                            tally.address_of(first.record), first.judgement.reason()),
                                place});
    }
    if (tally.check->is_sound())
      brief.checks.push_back(
          {tally.collection, tally.check->name, condition_of(*tally.check), tally.skipped.size(), place});
  }
}

void warn_of_missing_packs(Brief& brief) {
  for (const BriefContract& each : brief.contracts) {
    if (!each.lacks_its_pack) continue;
    brief.warnings.push_back(
        {fmt::format("`contracts.{}` was adopted with a pack of tests, but contracts/{}.pack.json is "
                     "missing, so this brief lacks those tests. Put the file back.",
                     each.contract.id, each.contract.identity),
         each.place});
  }
}

void warn_of_open_ends(Brief& brief) {
  for (const BriefNumber& number : brief.numbers) {
    if (!number.is_open || !number.rules.empty() || !number.checks.empty() || !number.targets.empty()) continue;
    brief.warnings.push_back({fmt::format("`{}` is open, and nothing gives it a target. Say in a sentence, a rule or a "
                                          "test what the builder's choice must achieve.",
                                          number.key),
                              number.place});
  }
  for (const BriefPassage& each : brief.passages) {
    if (!each.passage.text.empty()) continue;
    brief.warnings.push_back({"This tag covers no text. Say what is to be decided, on lines that start with `>`.",
                              SourceLine::of(each.passage.place)});
  }
  if (!brief.tests.empty()) return;
  brief.warnings.push_back({"There is no acceptance test, so no build can be shown to conform.", {kBuildPlanFile}});
}

Result<> check_design_readable(const Design& design) {
  if (const auto paths = unreadable_design_paths(design); !paths.empty())
    return Failure{one_line(join(paths, " and ")) + " cannot be read. `opengdd-lsp validate` says why."};
  if (!are_keys_known(design))
    return Failure{"The package has no tuning.json with `values`. `opengdd-lsp validate` says more."};
  return check_encodings(design);
}

}  // namespace

Result<Brief> brief_of(const Design& design, const TypedPairs& answers) {
  if (const auto valid = check_design_readable(design).and_then([&] { return check_answers(design, answers); }); !valid)
    return valid.error();
  const Answers resolved = resolve_answers(design, answers);
  if (!resolved.failures.empty()) return resolved.failures.front();
  RuleBook book(design, {}, {.answers = answers, .rewritten = resolved.numbers()}, RuleBook::OpenFollowers::Computed);
  if (const auto refusal = refusal_for_results(book.build())) return Failure{refusal->text()};

  const Value manifest = manifest_of(design);
  Brief brief{manifest["id"].text(), manifest["title"].text(), manifest["version"].text()};
  brief.numbers = numbers_to_choose(book, resolved);
  for (const Question& question : questions_of(design))
    brief.questions.push_back({question, answer_to(question, answers)});
  brief.passages = passages_to_decide(design, brief.questions);
  for (const std::string_view id : full_ids(design, kKindOf<names::Contract>)) {
    if (auto contract = find_contract(design, id))
      brief.contracts.push_back(obligations_of(design, std::move(*contract)));
  }
  brief.tests = tests_of(design);

  warn_of_errors(design, brief.warnings);
  warn_of_broken_rules(book.build(), design, brief.warnings);
  add_checks(book.build(), brief);
  warn_of_missing_packs(brief);
  withhold_hidden_tests(brief);
  warn_of_open_ends(brief);
  return brief;
}

}  // namespace opengdd
