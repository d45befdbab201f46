#include "core/balance/criterion_proof.hpp"

#include <fmt/format.h>

#include "core/balance/presets.hpp"
#include "core/balance/wording.hpp"
#include "core/model/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool is_set_by_number_question(const View& view, std::string_view key) {
  return std::ranges::any_of(assignments_of(view, key), [](const auto& set) { return set->option.empty(); });
}

/// The inputs that differ among the builds of one preset.
std::vector<std::string> free_inputs_of(const Design& design, const Build& build, const FormulaInputs& inputs) {
  std::vector<std::string> names(inputs.keys.begin(), inputs.keys.end());
  if (!inputs.fields.empty()) std::ranges::move(open_fields_of(design), std::back_inserter(names));
  std::erase_if(names, [&](const std::string& name) {
    const auto quantity = is_input(inputs, name) ? quantity_of(design, name) : std::nullopt;
    if (!quantity || !quantity->can_move()) return true;
    if (is_set_by_number_question(design, name)) return false;
    const bool is_computed =
        quantity->is_open && (formula_for(design, name) != nullptr || build.formulas().of(*quantity));
    return is_computed || is_always_answered(design, name);
  });
  return names;
}

std::string describe_breakage(const Criterion& criterion, std::string_view cause, std::string_view record,
                              const Judgement& judgement) {
  const std::string owner =
      record.empty() ? "" : fmt::format(", for `collections.{}.{}`", criterion.collection(), record);
  return fmt::format("Can be broken {}{}: {}.", cause, owner, judgement.reason());
}

class WitnessSearch {
 public:
  WitnessSearch(const Design& design, const Build& build, const Criterion& criterion, CriterionProof& result)
      : design_(design), build_(build), criterion_(criterion), result_(result) {}

  /// Tries each end of each range, and then moves one number after another to the end that leaves less slack.
  bool breaks_at_ends(const std::vector<std::string>& names) {
    NumbersByName corner;
    for (const std::string& name : names) {
      const auto range = quantity_of(design_, name)->range;
      if (!range) continue;
      if (breaks({{name, range->low}}) || breaks({{name, range->high}})) return true;
      corner[name] = gap_with({{name, range->low}}) < gap_with({{name, range->high}}) ? range->low : range->high;
    }
    return corner.size() > 1 && breaks(corner);
  }

  /// Whether intervals prove it for every record. They may find a witness instead.
  bool is_proved() {
    constexpr std::size_t kMostRecords = 500;
    const std::vector<Record> records = criterion_.records(design_);
    return records.size() <= kMostRecords &&
           std::ranges::all_of(records, [&](const Record& record) { return is_proved_for(record); });
  }

 private:
  bool is_proved_for(const Record& record) {
    const auto rule = plain_rule_of(design_, criterion_, record);
    const auto model = rule ? RuleModel::with_ranged_followers(build_.formulas(), *rule) : std::nullopt;
    if (!model) return false;
    const Proof proof = prove_for_all_builds(design_, *model);
    NumbersByName witness;
    for (std::size_t i = 0; i < proof.witness.size(); ++i) {
      if (model->quantities[i].can_move()) witness.emplace(model->quantities[i].name, proof.witness[i]);
    }
    if (!witness.empty()) breaks(witness, true);
    return proof.outlook == Outlook::AlwaysHolds;
  }

  /// An answer overrides what a builder chooses. With `is_allowed`, some preset is known to give these numbers, so they
  /// override the default answers.
  Build build_with(const NumbersByName& numbers, bool is_allowed = false) const {
    Scenario scenario = build_.scenario();
    for (const auto& [name, number] : numbers)
      (is_allowed || is_set_by_number_question(design_, name) ? scenario.supposed : scenario.chosen)[name] = number;
    return build_.with(std::move(scenario));
  }

  /// How near the two sides come to each other, for any record.
  double gap_with(const NumbersByName& numbers) const {
    const Build build = build_with(numbers);
    double least = HUGE_VAL;
    for (const Record& record : criterion_.records(design_)) {
      const Judgement judgement = criterion_.judge(build, record);
      if (judgement.holds()) least = std::min(least, std::abs(judgement.result.left - judgement.result.right));
    }
    return least;
  }

  bool breaks(const NumbersByName& numbers, bool is_allowed = false) {
    const std::vector<CheckFailure> failures = criterion_.failures(build_with(numbers, is_allowed));
    if (failures.empty()) return false;
    std::vector<std::string> parts;
    for (const auto& [name, number] : numbers)
      parts.push_back(fmt::format("`{}` = {}", shortened(name), format_readable(number, Digits::Full)));
    result_.outlook = Outlook::Breakable;
    result_.witness = numbers;
    result_.summary = describe_breakage(criterion_, "with " + join(parts, " and "), failures.front().record,
                                        failures.front().judgement);
    return true;
  }

  const Design& design_;
  const Build& build_;
  const Criterion& criterion_;
  CriterionProof& result_;
};

}  // namespace

CriterionProof prove_criterion(const Design& design, PresetBuilds& builds, const Criterion& criterion) {
  constexpr std::size_t kMostSteps = 20'000'000;
  const Build build = builds.under({});
  CriterionProof result{
      .summary = "Undecided: intervals cannot follow this formula, and no numbers were found that break it."};
  build.within(kMostSteps, [&] {
    const PresetList list = presets_affecting(criterion, build);
    if (const auto failures = builds.failures_of(design, criterion, list); !failures.empty()) {
      const auto& [answers, record, judgement] = failures.front();
      const std::string cause =
          answers.empty() ? "with the default answers" : "by answering " + describe_preset(answers);
      result = {Outlook::Breakable, {}, describe_breakage(criterion, cause, record, judgement)};
      return add_preset_names(failures, result.false_under);
    }
    const std::vector<std::string> free = free_inputs_of(design, build, criterion.inputs(build));
    WitnessSearch search(design, build, criterion, result);
    if (free.empty() && list.is_complete) {
      result = {Outlook::AlwaysHolds,
                {},
                list.presets.empty()
                    ? describe_always_holding(false)
                    : "Always holds: every preset was tried, and a builder can change none of its numbers."};
    } else if (!search.breaks_at_ends(free) && search.is_proved()) {
      result = {Outlook::AlwaysHolds, {}, describe_always_holding(true)};
    }
  });
  return result;
}

}  // namespace opengdd
