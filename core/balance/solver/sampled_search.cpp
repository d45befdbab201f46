#include "core/balance/solver/sampled_search.hpp"

#include <random>

#include "core/balance/counts.hpp"
#include "core/balance/followers.hpp"
#include "core/balance/following.hpp"
#include "core/balance/number_line.hpp"
#include "core/balance/sampling.hpp"

namespace opengdd {
namespace {

/// From 0 for what holds, to 2. Among false comparisons, the nearer the sides, the less.
double violation_of(const Judgement& judgement) {
  constexpr double kLeast = 1e-9;
  if (!judgement.fails()) return 0;
  if (judgement.lack) return 2;
  const double size = std::abs(judgement.result.left) + std::abs(judgement.result.right);
  return size > 0 && size < kVast ? std::max(kLeast, std::abs(judgement.result.left - judgement.result.right) / size)
                                  : 1;
}

/// The package with some numbers rewritten, and all that follows from them.
class Candidate {
 public:
  /// `changes` already has its followers, and `moved` counts before it.
  Candidate(const Problem& problem, const NumbersByName& changes, const NumbersByName& moved)
      : problem_(problem), builds_(build_with(problem, changes, moved)) {}

  const NumbersByName& numbers() { return builds_.under({}).scenario().rewritten; }

  double violation(const Requirement& requirement) {
    const auto in = [&](const Build& build) { return violation_of(requirement.judge(build)); };
    if (requirement.kept_under) return in(builds_.under(*requirement.kept_under));
    const Build as_written = problem_.build.with({.rewritten = numbers(), .is_unanswered = true});
    if (!requirement.is_goal()) return in(as_written);
    return in(builds_.under({})) + in(builds_.under(problem_.build.scenario().answers)) +
           (problem_.is_tried_as_written(requirement.name) ? in(as_written) : 0);
  }

 private:
  static Build build_with(const Problem& problem, const NumbersByName& changes, const NumbersByName& moved) {
    RuleBook book(problem.design, problem.cancellation, {.rewritten = changes});
    NumbersByName numbers = with_followers(book, moved);
    numbers.insert(changes.begin(), changes.end());
    numbers = with_results(problem.design, {.rewritten = std::move(numbers)}, Refresh::All, problem.cancellation);
    std::erase_if(numbers, [&](const auto& each) {
      return quantity_of(problem.design, each.first).value_or(Quantity()).written == each.second;
    });
    return problem.build.with({.rewritten = std::move(numbers)});
  }

  const Problem& problem_;
  PresetBuilds builds_;
};

/// Coordinate descent on the violation of some requirements, which starts again at random where it is stuck.
class Descent {
 public:
  Descent(const Problem& problem, const NumbersByName& changes, std::vector<Requirement> requirements)
      : problem_(problem), changes_(changes), requirements_(std::move(requirements)) {
    for (const Requirement& requirement : requirements_) add_axes_of(requirement);
  }

  /// The numbers to move.
  std::optional<NumbersByName> run() {
    constexpr std::size_t kMostTries = 3000;
    NumbersByName point;
    for (const auto& [name, axis] : axes_) point[name] = changes_.contains(name) ? changes_.at(name) : axis.present;
    for (double violation = violation_at(point); violation > 0;) {
      if (axes_.empty() || tries_ > kMostTries) return std::nullopt;
      std::optional<Move> best;
      for (const auto& [name, axis] : axes_) {
        const Move move = best_move_along(name, axis, point);
        if (!best || std::pair(move.violation, move.distance) < std::pair(best->violation, best->distance)) best = move;
      }
      if (best->violation < violation) {
        point[std::string(best->name)] = best->number;
      } else if (axes_.size() > 1) {
        point = random_point();
      } else {
        return std::nullopt;
      }
      violation = violation_at(point);
    }
    minimize_changes(point);
    return point;
  }

 private:
  struct Move {
    std::string_view name;
    double number = 0;
    double violation = 0;
    /// From where the number was, as a share of its size.
    double distance = 0;
  };

  void add_axes_of(const Requirement& requirement) {
    constexpr std::size_t kMostAxes = 32;
    const Design& design = problem_.design;
    const FormulaInputs inputs = requirement.inputs(problem_.build);
    std::vector<std::string> names(inputs.keys.begin(), inputs.keys.end());
    std::vector<std::string> fields = open_fields_of(design);
    std::stable_partition(fields.begin(), fields.end(),
                          [&](const std::string& field) { return field.starts_with(requirement.owner + '.'); });
    std::ranges::copy_if(fields, std::back_inserter(names),
                         [&](const std::string& field) { return is_input(inputs, field); });
    for (const std::string& name : names) {
      const auto quantity = quantity_of(design, name);
      if (!quantity || !quantity->written || !quantity->can_move() || problem_.locks.contains(name) ||
          problem_.build.formulas().of(*quantity) || formula_for(design, name) != nullptr || axes_.size() == kMostAxes)
        continue;
      const double present = std::clamp(*quantity->written, quantity->freedom().low, quantity->freedom().high);
      axes_.try_emplace(name, Axis{quantity->freedom(), present, is_count(design, *quantity)});
    }
  }

  double violation_at(const NumbersByName& point) {
    ++tries_;
    problem_.cancellation.poll();
    Candidate candidate(problem_, changes_, point);
    double total =
        std::ranges::any_of(problem_.locks, [&](const std::string& lock) { return candidate.numbers().contains(lock); })
            ? 1
            : 0;
    for (const Requirement& requirement : requirements_) total += candidate.violation(requirement);
    return total;
  }

  /// Tries the axis, and then ever more closely around its best value.
  Move best_move_along(const std::string& name, const Axis& axis, NumbersByName point) {
    constexpr int kMostZooms = 3;
    const auto move_to = [&](double number) {
      point[name] = number;
      return Move{name, number, violation_at(point),
                  std::abs(number - axis.present) / (std::abs(number) + std::abs(axis.present) + 1 / kVast)};
    };
    Move best = move_to(point.at(name));
    Axis part = axis;
    for (int zoom = 0; zoom < kMostZooms && best.violation > 0; ++zoom) {
      const std::vector<double> samples = part.samples();
      const double earlier = best.violation;
      for (const double number : samples) {
        const Move move = move_to(number);
        if (std::pair(move.violation, move.distance) < std::pair(best.violation, best.distance)) best = move;
      }
      if (zoom > 0 && best.violation == earlier) break;
      const auto [below, above] = std::equal_range(samples.begin(), samples.end(), best.number);
      part = {{below == samples.begin() ? best.number : *(below - 1), above == samples.end() ? best.number : *above},
              best.number,
              axis.is_whole};
    }
    if (best.violation > 0) return best;
    return move_to(
        axis.last_holding(best.number, axis.present, [&](double number) { return move_to(number).violation == 0; }));
  }

  NumbersByName random_point() {
    NumbersByName point;
    for (const auto& [name, axis] : axes_) {
      const std::vector<double> samples = axis.samples();
      point[name] = samples[random_() % samples.size()];
    }
    return point;
  }

  /// Brings each number of a solution as near to where it was as the others allow.
  void minimize_changes(NumbersByName& point) {
    for (const auto& [name, axis] : axes_) {
      double& moving = point[name];
      const double found = moving;
      const auto holds_at = [&](double number) {
        moving = number;
        return violation_at(point) == 0;
      };
      if (found != axis.present && !holds_at(axis.present)) moving = axis.last_holding(found, axis.present, holds_at);
    }
  }

  const Problem& problem_;
  const NumbersByName& changes_;
  std::vector<Requirement> requirements_;
  std::map<std::string, Axis> axes_;
  std::size_t tries_ = 0;
  std::minstd_rand random_;
};

}  // namespace

/// Few of the requirements matter, so each round adds to the search only those that the last one broke.
SampledSolution complete_by_sampling(const Problem& problem, const NumbersByName& changes) {
  constexpr std::size_t kMostSteps = 200'000'000;
  const std::size_t first_step = problem.build.steps();
  RequirementSet searched;
  for (std::optional<NumbersByName> moved = NumbersByName(); moved;) {
    Candidate candidate(problem, changes, *moved);
    moved.reset();
    const std::size_t known = searched.size();
    for (std::size_t i = 0; i < problem.requirements.size(); ++i) {
      if (candidate.violation(problem.requirements[i]) > 0) searched.insert(i);
    }
    if (searched.size() == known) return {candidate.numbers()};
    problem.build.within(kMostSteps - std::min(problem.build.steps() - first_step, kMostSteps),
                         [&] { moved = Descent(problem, changes, problem.requirements_at(searched)).run(); });
  }
  return {{}, problem.requirements_at(searched)};
}

}  // namespace opengdd
