#include "core/balance/solver/conflict.hpp"

#include <algorithm>

#include "core/balance/solver/refutation.hpp"
#include "core/balance/solver/search.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kCutsInProof = 4000;

/// A constraint, and the others that read only its unknowns.
std::vector<std::size_t> constraints_within(const System& system, std::size_t index, Work& work) {
  const std::vector<std::size_t>& own = system.constraints[index].unknowns;
  std::set<std::size_t> within{index};
  for (const std::size_t unknown : own) {
    work.spend(system.unknowns[unknown].constraints.size());
    for (const std::size_t other : system.unknowns[unknown].constraints) {
      if (std::ranges::all_of(system.constraints[other].unknowns,
                              [&](std::size_t each) { return is_among(each, own); }))
        within.insert(other);
    }
  }
  return {within.begin(), within.end()};
}

/// Small sets come first, since they make the conflict that is easiest to understand.
std::optional<RequirementSet> impossible_requirements(const System& system, const std::vector<std::size_t>& hardest,
                                                      Work& work) {
  constexpr std::size_t kCutsInQuickProof = 20;
  for (std::size_t index = 0; index < system.constraints.size() && !work.is_spent(); ++index) {
    const System part = system.part(constraints_within(system, index, work));
    if (branch_and_prune(part, Wholeness::Counts, kCutsInQuickProof, work).is_impossible) return part.requirements();
  }
  if (!narrowed_box(system, Wholeness::Counts, work)) return system.requirements();
  for (std::size_t count = 2; count < 2 * hardest.size() && !work.is_spent(); count *= 2) {
    const System part =
        system.part({hardest.begin(), hardest.begin() + static_cast<std::ptrdiff_t>(std::min(count, hardest.size()))});
    if (branch_and_prune(part, Wholeness::Counts, kCutsInProof, work).is_impossible) return part.requirements();
  }
  return std::nullopt;
}

std::optional<Point> solution_of(const Problem& problem, const RequirementSet& requirements, Work& work) {
  return search(SystemBuilder(problem, requirements).system(), Wholeness::Counts, work).point;
}

class ConflictShrinker {
 public:
  ConflictShrinker(const Problem& problem, const RequirementSet& impossible, Work& work)
      : problem_(problem), kept_(impossible.begin(), impossible.end()), work_(work) {}

  /// Drops ever shorter runs of requirements, for as long as the rest are still proved impossible.
  RequirementSet shrink() {
    for (std::size_t run = kept_.size() / 2; run > 1; run /= 2) drop_runs(run, 0);
    drop_runs(1, 0);
    drop_runs(1, kCutsInProof);
    return {kept_.begin(), kept_.end()};
  }

  bool is_minimal() {
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (work_.is_spent() || !solution_of(problem_, without(i, 1), work_)) return false;
    }
    return true;
  }

 private:
  RequirementSet without(std::size_t first, std::size_t count) {
    constexpr std::size_t kStepsToReadRule = 300;
    RequirementSet rest;
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (i < first || i >= first + count) rest.insert(kept_[i]);
    }
    work_.spend(kStepsToReadRule * rest.size());
    return rest;
  }

  void drop_runs(std::size_t run, std::size_t cuts) {
    for (std::size_t first = 0; first < kept_.size() && !work_.is_spent();) {
      const RequirementSet rest = without(first, run);
      if (branch_and_prune(SystemBuilder(problem_, rest).system(), Wholeness::Counts, cuts, work_).is_impossible) {
        kept_.assign(rest.begin(), rest.end());
      } else {
        first += run;
      }
    }
  }

  const Problem& problem_;
  std::vector<std::size_t> kept_;
  Work& work_;
};

void blame_locks(Problem problem, const RequirementSet& requirements, Conflict& conflict, Work& work) {
  std::vector<std::string> read;
  for (const std::string& lock : problem.locks) {
    const auto reads_it = [&](const Requirement& each) { return is_among(lock, each.rule->names); };
    if (std::ranges::any_of(conflict.requirements, reads_it)) read.push_back(lock);
  }
  for (const std::string& lock : read) {
    problem.locks.erase(lock);
    if (solution_of(problem, requirements, work)) conflict.locks.push_back(lock);
    problem.locks.insert(lock);
  }
  if (!conflict.locks.empty() || read.size() < 2) return;
  problem.locks.clear();
  if (!solution_of(problem, requirements, work)) return;
  conflict.needs_all_unlocked = true;
  for (const std::string& lock : read) {
    problem.locks.insert(lock);
    if (solution_of(problem, requirements, work)) continue;
    problem.locks.erase(lock);
    conflict.locks.push_back(lock);
  }
}

std::vector<std::string> counts_to_blame(const System& system, Work& work) {
  std::vector<std::string> counts;
  if (std::ranges::none_of(system.unknowns, &Unknown::is_count)) return counts;
  const Point point = search(system, Wholeness::IntegerFields, work).point.value_or(Point());
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (system.unknowns[i].is_count && !is_whole(point[i])) counts.emplace_back(system.unknowns[i].quantity.name);
  }
  return counts;
}

}  // namespace

std::optional<Conflict> find_conflict(const Problem& problem, const SystemBuilder& builder, const System& part,
                                      const std::vector<std::size_t>& hardest, Work& work) {
  constexpr std::size_t kStepsToShrink = 20'000'000;
  constexpr std::size_t kStepsToBlame = 5'000'000;
  const auto impossible = impossible_requirements(part, hardest, work);
  if (!impossible) return std::nullopt;
  Work shrinking(kStepsToShrink, problem.cancellation);
  ConflictShrinker shrinker(problem, builder.with_formulas(*impossible), shrinking);
  const RequirementSet requirements = shrinker.shrink();
  Conflict conflict{problem.requirements_at(requirements), shrinker.is_minimal()};
  Work blaming(kStepsToBlame, problem.cancellation);
  blame_locks(problem, requirements, conflict, blaming);
  conflict.counts = counts_to_blame(SystemBuilder(problem, requirements).system(), blaming);
  return conflict;
}

}  // namespace opengdd
