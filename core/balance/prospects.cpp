#include "core/balance/prospects.hpp"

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

std::string describe_breakage(const Criterion& criterion, std::string_view cause, const CheckFailure& failure) {
  const std::string record =
      failure.record.empty() ? "" : fmt::format(", for `collections.{}.{}`", criterion.collection(), failure.record);
  return fmt::format("Can be broken {}{}: {}.", cause, record, failure.judgement.reason());
}

class ProspectSearch {
 public:
  ProspectSearch(const Design& design, const Build& build, const Criterion& criterion, Prospect& prospect)
      : design_(design), build_(build), criterion_(criterion), prospect_(prospect) {}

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
    return records.size() <= kMostRecords && std::ranges::all_of(records, [&](const Record& record) {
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
           });
  }

 private:
  /// A builder's choice does not count before an answer, unless it is known that some preset allows it.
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
    prospect_.outlook = Outlook::Breakable;
    prospect_.witness = numbers;
    prospect_.summary = describe_breakage(criterion_, "with " + join(parts, " and "), failures.front());
    return true;
  }

  const Design& design_;
  const Build& build_;
  const Criterion& criterion_;
  Prospect& prospect_;
};

}  // namespace

Prospect prospect_of(const Design& design, PresetBuilds& builds, const Criterion& criterion) {
  constexpr std::size_t kMostSteps = 20'000'000;
  const Build build = builds.under({});
  Prospect prospect{.summary =
                        "Undecided: intervals cannot follow this formula, and no numbers were found that break it."};
  build.within(kMostSteps, [&] {
    const FormulaInputs inputs = criterion.inputs(build);
    const PresetList list = presets_setting(design, inputs.keys);
    prospect.presets = builds.failures_of(criterion, list);
    const std::vector<CheckFailure> by_default = criterion.failures(build);
    if (!by_default.empty() || !prospect.presets.empty()) {
      prospect.outlook = Outlook::Breakable;
      prospect.summary =
          by_default.empty()
              ? describe_breakage(criterion, "by answering " + describe_preset(prospect.presets.front().answers),
                                  prospect.presets.front().failures.front())
              : describe_breakage(criterion, "with the default answers", by_default.front());
      return;
    }
    const std::vector<std::string> free = free_inputs_of(design, build, inputs);
    ProspectSearch search(design, build, criterion, prospect);
    if (free.empty() && list.is_complete) {
      prospect = {Outlook::AlwaysHolds,
                  {},
                  list.presets.empty()
                      ? describe_always_holding(false)
                      : "Always holds: every preset was tried, and a builder can change none of its numbers."};
    } else if (!search.breaks_at_ends(free) && search.is_proved()) {
      prospect = {Outlook::AlwaysHolds, {}, describe_always_holding(true)};
    }
  });
  return prospect;
}

}  // namespace opengdd
