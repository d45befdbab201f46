#include "core/balance/build_advice.hpp"

#include <map>
#include <utility>

#include "core/balance/breaking_answers.hpp"
#include "core/compute/build.hpp"
#include "core/compute/flat_lines.hpp"
#include "core/index/paths.hpp"
#include "core/model/name.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool may_be_computed(const View& view, std::string_view name) {
  const auto quantity = quantity_of(view, name);
  return quantity && quantity->is_open && lone_equation_of(view, name);
}

struct Suspect {
  TypedPairs answers;
  std::string words;
};

/// The answers under which a check may be false for a record, while the builder leaves every other number as it is.
std::vector<Suspect> suspect_answers(const Design& design, const Record& record, const FormulaLine& check,
                                     std::size_t& steps) {
  constexpr std::size_t kStepsOfAModelledName = 100;
  const auto rule = as_rule(design, record, check);
  auto model = rule ? RuleModel::with_ranged_followers(default_build(design).formulas(), *rule) : std::nullopt;
  if (!model) return {};
  steps += model->rule().size() + kStepsOfAModelledName * model->quantities.size();
  for (Quantity& quantity : model->quantities) {
    if (quantity.written && quantity.can_move()) quantity.range = Range{*quantity.written, *quantity.written};
  }
  std::vector<Suspect> suspects;
  for (const BreakingAnswers& found : answers_breaking(design, *model, steps)) {
    TypedPairs& answers = suspects.emplace_back(Suspect{{}, found.in_words()}).answers;
    for (const BreakingAnswers::Answer& answer : found.answers) answers.emplace_back(answer.question, answer.option);
  }
  return suspects;
}

/// Tries the checks of one collection on its records, some at a time.
class CheckPass {
 public:
  CheckPass(const Design& design, std::string_view collection)
      : design_(design), collection_(collection), ids_(ids_within(design, kKindOf<names::Record>, collection)) {}

  bool is_finished() const { return next_ == ids_.size(); }

  /// Gives the steps that it took.
  std::size_t advance() {
    constexpr std::size_t kStepsOfAnyJudgement = 50;
    const Build& build = default_build(design_);
    const std::size_t earlier = build.steps();
    const std::string_view id = ids_[next_++];
    const Record record{collection_, id, value_of(design_, names::Record{std::string(collection_), std::string(id)})};
    const auto checks = checks_of(design_, collection_);
    std::size_t steps = kStepsOfAnyJudgement * checks.size();
    for (const FormulaLine& check : record.fields.is_group() ? checks : checks.first(0)) {
      Judgement judgement = build.judge(record, check);
      if (judgement.fails()) {
        failures_.push_back({&check, place_of_check(design_, record, check), std::move(judgement.complaint)});
      } else if (has_questions_) {
        try_answers(record, check, steps);
      }
    }
    return steps + build.steps() - earlier;
  }

  void report(const Findings& findings) && {
    for (auto& [check, place, complaint] : failures_) {
      findings.on(place)
          .report(Code::AdviceRecordCheck, place.span, std::move(complaint))
          .with_data("check", check->name);
    }
    for (const auto& [check, by_answers] : broken_by_answers_) {
      for (const auto& [answers, breakage] : by_answers) report_answers(findings, *check, answers, breakage);
    }
  }

 private:
  struct FalseForRecord {
    const FormulaLine* check = nullptr;
    Place place;
    Explanation complaint;
  };

  /// What some answers do to a check.
  struct Breakage {
    std::string answers_in_words;
    std::size_t records = 0;
    std::string_view first_record;
    std::string reason;
  };

  void try_answers(const Record& record, const FormulaLine& check, std::size_t& steps) {
    constexpr std::size_t kMostAnswerSets = 20;
    auto& by_answers = broken_by_answers_[&check];
    for (const Suspect& suspect : suspect_answers(design_, record, check, steps)) {
      const TypedPairs& answers = suspect.answers;
      const Build& build = builds_.try_emplace(answers, default_build(design_).with({answers})).first->second;
      const Judgement judgement = build.judge(record, check);
      if (!judgement.fails() || (by_answers.size() == kMostAnswerSets && !by_answers.contains(answers))) continue;
      ++by_answers.try_emplace(answers, Breakage{suspect.words, 0, record.id, judgement.reason()})
            .first->second.records;
    }
  }

  void report_answers(const Findings& findings, const FormulaLine& check, const TypedPairs& answers,
                      const Breakage& breakage) const {
    for (const auto& [question, option] : answers) {
      const auto place = place_of(design_, names::Option{question, option});
      if (!place || option == option_ids_of(design_, question).front()) continue;
      findings.on(*place)
          .report(Code::AdviceAnswerBreaksRule, place->span,
                  "Answering {} breaks check \"{}\" for {}. For `collections.{}.{}`: {}.", breakage.answers_in_words,
                  shortened(check.name), count_of(breakage.records, "record"), collection_, breakage.first_record,
                  breakage.reason)
          .note(place_of_check(design_, collection_, check), "the check")
          .with_data("check", check.name);
    }
  }

  Design design_;
  std::string_view collection_;
  std::vector<std::string_view> ids_;
  std::size_t next_ = 0;
  bool has_questions_ = !full_ids(design_, kKindOf<names::Question>).empty();
  std::vector<FalseForRecord> failures_;
  /// The checks lie in one array, so their addresses are in the order of the file.
  std::map<const FormulaLine*, std::map<TypedPairs, Breakage>> broken_by_answers_;
  std::map<TypedPairs, Build> builds_;
};

/// Those under way, by collection. One that has nothing yet was put off before it began.
using CheckPasses = std::map<std::string_view, std::optional<CheckPass>>;

}  // namespace

void advise_on_computed_numbers(Check& check) {
  const auto entry = own_rule(check);
  const auto is_computed = [&](const std::string& name) { return may_be_computed(check, name); };
  if (!entry || entry->rule->error || std::ranges::none_of(entry->rule->names, is_computed)) return;
  const Design design(check.all_data());
  const Build& build = default_build(design);
  const std::size_t earlier = build.steps();
  const Judgement judgement = build.judge(entry->name);
  check.spend(build.steps() - earlier);
  // A number that cannot be computed is told at its own formula.
  const bool is_consequence = judgement.lack && !judgement.lack->name.empty();
  if (!judgement.fails() || is_consequence || !is_readable(design, kTuningFile)) return;
  if (!judgement.lack && is_reported_false(design, *entry->rule, judgement.numbers)) return;
  check
      .report(Code::AdviceBuildBreaksRule, entry->line_place.span,
              "Rule \"{}\" fails once a build has computed its open numbers{}, so `export` refuses: {}.",
              shortened(entry->name), judgement.rests_on_guess ? " from the guesses" : "", judgement.reason())
      .with_data("rule", std::string(entry->name));
}

void advise_on_checks(Check& check) {
  // A keystroke pays for a small collection, whose advice then never flickers, and makes no start on a large one.
  constexpr std::size_t kMostRecordsAtOnce = 256;
  constexpr std::size_t kStepsAtOnce = 400'000;
  constexpr std::size_t kStepsInLaterSlice = 20'000;

  const std::string_view collection = collection_of(check.path());
  if (checks_of(check, collection).empty()) return;
  const Design design(check.all_data());
  auto& passes = design.package().derived<CheckPasses>();
  const auto [entry, is_new] = passes.try_emplace(collection);
  if (is_new && design.listing(collection_path(collection), kMostRecordsAtOnce + 2).size() > kMostRecordsAtOnce + 1)
    return check.suspend();

  CheckPass& pass = entry->second ? *entry->second : entry->second.emplace(design, collection);
  while (!pass.is_finished() && check.steps() < (is_new ? kStepsAtOnce : kStepsInLaterSlice))
    check.spend(pass.advance());
  if (!pass.is_finished()) return check.suspend();
  std::move(pass).report(check);
  passes.erase(entry);
}

}  // namespace opengdd
