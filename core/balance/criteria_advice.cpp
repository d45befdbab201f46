#include <fmt/format.h>

#include "core/balance/advice.hpp"
#include "core/balance/followers.hpp"
#include "core/balance/preset_builds.hpp"
#include "core/balance/rule_model.hpp"
#include "core/compute/fault_advice.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/model/columns.hpp"
#include "core/model/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Judges the criteria of one collection or of the whole design, some records at a time.
class CriteriaPass {
 public:
  CriteriaPass(const Design& design, std::string_view collection, const std::vector<Criterion>& criteria)
      : design_(design),
        collection_(collection),
        ids_(collection.empty() ? std::vector<std::string_view>(1)
                                : ids_within(design, kKindOf<names::Record>, collection)) {
    for (const Criterion& criterion : criteria)
      judged_.push_back({criterion, presets_affecting(criterion, default_build(design)).presets});
  }

  /// Judges one criterion for one record, and gives the steps that it took. Nothing when none is left.
  std::optional<std::size_t> advance() {
    constexpr std::size_t kStepsOfAnyJudgement = 50;
    if (next_ == ids_.size() * judged_.size()) {
      builds_ = PresetBuilds(default_build(design_));
      return std::nullopt;
    }
    const std::size_t steps = judge(judged_[next_ % judged_.size()], ids_[next_ / judged_.size()]);
    ++next_;
    return kStepsOfAnyJudgement + steps;
  }

  void report(Check& check) const {
    for (const auto& [criterion, presets, failures, by_answers] : judged_) {
      for (const CheckFailure& failure : failures)
        report_failure(check, criterion, record_with(failure.record), failure.judgement);
      for (const auto& [answers, breakage] : by_answers) report_answers(check, criterion, answers, breakage);
    }
  }

 private:
  /// What some answers do to a criterion.
  struct Breakage {
    std::size_t records = 0;
    std::string_view first_record;
    std::string reason;
  };

  struct Judged {
    Criterion criterion;
    std::vector<TypedPairs> presets;
    std::vector<CheckFailure> failures;
    std::map<TypedPairs, Breakage> by_answers;
  };

  Record record_with(std::string_view id) const {
    return id.empty()
               ? Record()
               : Record{collection_, id, value_of(design_, names::Record{std::string(collection_), std::string(id)})};
  }

  /// It keeps nothing until all its evaluations are done, since any of them may be cut short.
  std::size_t judge(Judged& judged, std::string_view id) {
    constexpr std::size_t kMostAnswerSets = 20;
    const Criterion& criterion = judged.criterion;
    const Record record = record_with(id);
    if (!id.empty() && !record.fields.is_group()) return 0;
    std::size_t steps = 0;
    const auto searched = judged.presets.empty()
                              ? std::nullopt
                              : search_presets(design_, criterion, record, default_build(design_), steps);
    for (auto& [answers, record_id, judgement] :
         builds_.failures_of(criterion, {&record, 1}, searched ? *searched : judged.presets)) {
      if (answers.empty()) {
        judged.failures.push_back({id, std::move(judgement)});
      } else if (judged.by_answers.size() < kMostAnswerSets || judged.by_answers.contains(answers)) {
        ++judged.by_answers.try_emplace(answers, Breakage{0, id, judgement.reason()}).first->second.records;
      }
    }
    return steps;
  }

  /// A false rule, and a formula that fails, have advice of their own.
  void report_failure(Check& check, const Criterion& criterion, const Record& record,
                      const Judgement& judgement) const {
    if (criterion.kind == Criterion::Kind::Check) {
      const Place place =
          record.id.empty() ? place_of_check(check, *criterion.line) : place_of_check(design_, record, *criterion.line);
      check.on(place)
          .report(record.id.empty() ? Code::AdviceCheckFalse : Code::AdviceRecordCheck, place.span, judgement.complaint)
          .with_data("check", std::string(criterion.name));
    } else if (criterion.kind == Criterion::Kind::Result) {
      const auto [address, line, written, fresh] = default_build(design_).stored_result(*criterion.line, record);
      if (fresh.lack && (fresh.lack->kind == Lack::Kind::Fault || record.id.empty())) return;
      const Value value = record.id.empty() ? entry_of(design_, address) : record.fields[line->name];
      const Place place = (value.exists() ? value : record.fields).mark();
      const bool is_stale = keeping_of(design_, *line) == Keeping::Stored && fresh.number != written;
      Explanation complaint = judgement.complaint;
      if (const auto cycle = is_stale && record.id.empty() ? cycle_through(*line) : std::nullopt)
        complaint.lines.push_back(*cycle);
      check.on(place)
          .report(is_stale ? Code::AdviceFormulaStale : Code::AdviceBuildBreaksRule, place.span, complaint)
          .note(place_of_criterion(check, criterion), "its formula")
          .because(StaleResult{address});
    }
  }

  /// In words, where a stored figure reads a key that follows from it by a rule.
  std::optional<std::string> cycle_through(const FormulaLine& figure) const {
    RuleBook book(design_);
    const std::vector<Follower> followers = followers_of(book, {figure.name});
    const FormulaInputs inputs = followers.empty() ? FormulaInputs() : book.build().inputs_of(figure);
    for (const Follower& follower : followers) {
      if (is_input(inputs, follower.quantity.name))
        return fmt::format(
            "It reads `{}`, which follows from it by the rule \"{}\". No update lasts while that cycle stands.",
            follower.quantity.name, follower.formula.rule_name);
    }
    return std::nullopt;
  }

  static std::optional<Place> place_of_criterion(const Check& check, const Criterion& criterion) {
    if (criterion.kind == Criterion::Kind::Rule) return place_of(check, names::Rule{std::string(criterion.name)});
    if (criterion.kind == Criterion::Kind::Check) return place_of_check(check, *criterion.line);
    const auto written = where_written(check, *criterion.line);
    return written ? std::optional(written->mark()) : std::nullopt;
  }

  void report_answers(Check& check, const Criterion& criterion, const TypedPairs& answers,
                      const Breakage& breakage) const {
    constexpr std::array<std::string_view, 3> kNouns{"rule", "check", "formula"};
    const std::string_view noun = kNouns.at(static_cast<std::size_t>(criterion.kind));
    const std::string records =
        collection_.empty() ? ""
                            : fmt::format(" for {}. For `collections.{}.{}`", count_of(breakage.records, "record"),
                                          collection_, breakage.first_record);
    const bool is_stored =
        criterion.kind == Criterion::Kind::Result && keeping_of(design_, *criterion.line) == Keeping::Stored;
    for (const Place& place : places_of_answers(design_, answers)) {
      Finding& finding =
          check.on(place).report(Code::AdviceAnswerBreaksRule, place.span, "Answering {} breaks {} \"{}\"{}: {}.{}",
                                 answers_in_words(answers), noun, shortened(criterion.name), records, breakage.reason,
                                 is_stored ? " Make it open, so that each build computes it." : "");
      finding.note(place_of_criterion(check, criterion), fmt::format("the {}", noun))
          .with_data(noun, std::string(criterion.name));
      if (is_stored) finding.because(AnswerChangesResult{std::string(collection_), std::string(criterion.name)});
    }
  }

  Design design_;
  std::string_view collection_;
  std::vector<std::string_view> ids_;
  std::vector<Judged> judged_;
  /// Counts each criterion for each record.
  std::size_t next_ = 0;
  PresetBuilds builds_{default_build(design_)};
};

std::vector<Criterion> criteria_to_advise_on(const Design& design, std::string_view collection) {
  std::vector<Criterion> criteria = criteria_of(design);
  // Intervals advise on any rule that they can model.
  std::erase_if(criteria, [&](const Criterion& each) {
    return each.collection() != collection ||
           (each.kind == Criterion::Kind::Rule &&
            RuleModel::with_ranged_followers(default_build(design).formulas(), *find_rule(design, each.name)));
  });
  return criteria;
}

void run_criteria_pass(Check& check, std::string_view collection) {
  struct Paced {
    AdvicePace pace;
    std::optional<CriteriaPass> pass;
  };
  const Design design(check.all_data());
  Paced& paced = design.package().derived<std::map<std::string_view, Paced>>()[collection];
  const auto advance = [&] {
    if (!paced.pass) paced.pass.emplace(design, collection, criteria_to_advise_on(design, collection));
    return paced.pass->advance();
  };
  if (paced.pace.finish(check, design, advance)) paced.pass->report(check);
}

}  // namespace

void advise_on_checks(Check& check) {
  const std::string_view collection = collection_of(check.path());
  const auto is_declared = [&](const FormulaLine& column) { return keeping_of(check, column) != Keeping::Shown; };
  if (checks_of(check, collection).empty() && std::ranges::none_of(columns_of(check, collection), is_declared)) return;
  run_criteria_pass(check, collection);
}

void advise_on_fences(Check& check) {
  if (has_formulas(check)) run_criteria_pass(check, "");
}

}  // namespace opengdd
