#include "core/balance/sampled_limits.hpp"

#include "core/balance/counts.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/sampling.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kStepsForOneNumber = 10'000'000;

/// Judges some criteria as one number moves.
class CriteriaSampler {
 public:
  using BuildAt = std::function<Build(double)>;

  CriteriaSampler(const Build& present, std::vector<Criterion> criteria, BuildAt build_at, const Axis& axis)
      : criteria_(std::move(criteria)), build_at_(std::move(build_at)) {
    // A record that fails in the very same way at both ends does not depend on this number.
    const std::vector<double> samples = axis.samples();
    for (const Criterion& criterion : criteria_) {
      std::map<std::string_view, int> alike;
      std::map<std::string_view, std::string> complaints;
      for (const auto& [record, judgement] : criterion.failures(present))
        complaints[record] = judgement.complaint.text();
      for (std::size_t end = 0; end < 2 && !complaints.empty(); ++end) {
        for (const auto& [record, judgement] :
             criterion.failures(build_at_(end == 0 ? samples.front() : samples.back())))
          alike[record] += complaints[record] == judgement.complaint.text() ? 1 : 0;
      }
      std::vector<Record>& records = records_.emplace_back(criterion.records(present.view()));
      std::erase_if(records, [&](const Record& record) { return alike[record.id] == 2; });
    }
  }

  /// The name of the first that fails, or nothing.
  std::string_view failure_at(double number) const {
    const Build build = build_at_(number);
    for (std::size_t i = 0; i < criteria_.size(); ++i) {
      if (std::ranges::any_of(records_[i],
                              [&](const Record& record) { return criteria_[i].judge(build, record).fails(); }))
        return criteria_[i].name;
    }
    return {};
  }

  /// Adds to `safe` the parts of the stretch in which nothing fails.
  void narrow(const SafeStretch& stretch, const Axis& axis, SafeValues& safe) const {
    const std::vector<double> samples = axis.samples();
    std::optional<SafeStretch> run;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const std::string_view failure = failure_at(samples[i]);
      if (!failure.empty() && !is_among(failure, safe.limiting_rules)) safe.limiting_rules.push_back(failure);
      if (failure.empty() && !run) {
        run = stretch;
        if (i == 0) continue;
        run->exact.low = run->shown.low = edge(axis, samples[i], samples[i - 1], run->low_rule);
        run->is_endless_below = false;
      } else if (!failure.empty() && run) {
        run->exact.high = run->shown.high = edge(axis, samples[i - 1], samples[i], run->high_rule);
        run->is_endless_above = false;
        safe.stretches.push_back(*std::exchange(run, std::nullopt));
      }
    }
    if (run) safe.stretches.push_back(*run);
  }

 private:
  /// Sets `cause` to what fails just beyond it.
  double edge(const Axis& axis, double good, double bad, std::string_view& cause) const {
    cause = failure_at(bad);
    return axis.last_holding(good, bad, [&](double number) {
      const std::string_view failure = failure_at(number);
      if (!failure.empty()) cause = failure;
      return failure.empty();
    });
  }

  std::vector<Criterion> criteria_;
  std::vector<std::vector<Record>> records_;
  BuildAt build_at_;
};

}  // namespace

SampledLimits::SampledLimits(RuleBook& book, Mover mover) : book_(book), mover_(mover) {
  for (const Criterion& criterion : criteria_of(book.design()))
    criteria_.emplace_back(criterion, criterion.inputs(book.build()));
}

std::vector<Criterion> SampledLimits::criteria_reading(std::string_view address) const {
  std::vector<Criterion> reading;
  for (const auto& [criterion, inputs] : criteria_) {
    if (is_input(inputs, address)) reading.push_back(criterion);
  }
  return reading;
}

SafeValues SampledLimits::safe_values_of(const Quantity& quantity, const std::vector<Follower>& followers,
                                         Environment environment) {
  const std::vector<Criterion> criteria = criteria_reading(quantity.name);
  std::set<std::string_view> sampled_rules;
  for (const Criterion& criterion : criteria) {
    if (criterion.kind == Criterion::Kind::Rule) sampled_rules.insert(criterion.name);
  }
  SafeValues proved = opengdd::safe_values_of(book_, quantity, followers, environment, sampled_rules);
  if (criteria.empty() || proved.stretches.empty()) return proved;
  const Build& build = book_.build();
  const auto build_at = [&](double number) {
    book_.cancellation().poll();
    if (mover_ == Mover::Designer) return build.supposing({{std::string(quantity.name), number}});
    Scenario scenario = build.scenario();
    scenario.chosen[std::string(quantity.name)] = number;
    return build.with(std::move(scenario));
  };
  const double present = build.read(quantity.name).number.value_or(0);
  const bool moves_in_wholes = is_count(book_.design(), quantity);
  SafeValues safe = proved;
  safe.stretches.clear();
  safe.is_sampled = true;
  const std::size_t first_step = build.steps();
  const bool is_finished = build.within(std::min(steps_left_, kStepsForOneNumber), [&] {
    const CriteriaSampler sampler(build, criteria, build_at, {quantity.freedom(), present, moves_in_wholes});
    for (const SafeStretch& stretch : proved.stretches) {
      const Range domain{stretch.is_endless_below ? kEveryNumber.low : stretch.shown.low,
                         stretch.is_endless_above ? kEveryNumber.high : stretch.shown.high};
      sampler.narrow(stretch, {domain, present, moves_in_wholes && whole_part_of(domain)}, safe);
    }
  });
  steps_left_ -= std::min(steps_left_, build.steps() - first_step);
  if (is_finished) return safe;
  std::ranges::transform(criteria, std::back_inserter(proved.untried), &Criterion::name);
  return proved;
}

}  // namespace opengdd
