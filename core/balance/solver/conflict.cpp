#include "core/balance/solver/conflict.hpp"

#include "core/balance/solver/refutation.hpp"
#include "core/balance/solver/search.hpp"

namespace opengdd {
namespace {

using RuleSet = std::set<std::string_view>;

constexpr std::size_t kCutsInProof = 4000;

/// A constraint, with those that read nothing that it does not.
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
std::optional<RuleSet> impossible_rules(const System& system, const std::vector<std::size_t>& hardest, Work& work) {
  constexpr std::size_t kCutsInGlance = 20;
  for (std::size_t index = 0; index < system.constraints.size() && !work.is_spent(); ++index) {
    const System part = system.part(constraints_within(system, index, work));
    if (branch_and_prune(part, Wholeness::Required, kCutsInGlance, work).is_impossible) return part.rules();
  }
  if (!narrowed_box(system, Wholeness::Required, work)) return system.rules();
  for (std::size_t count = 2; count < 2 * hardest.size() && !work.is_spent(); count *= 2) {
    const System part =
        system.part({hardest.begin(), hardest.begin() + static_cast<std::ptrdiff_t>(std::min(count, hardest.size()))});
    if (branch_and_prune(part, Wholeness::Required, kCutsInProof, work).is_impossible) return part.rules();
  }
  return std::nullopt;
}

class ConflictShrinker {
 public:
  ConflictShrinker(RuleBook& book, const Locks& locks, Work& work) : book_(book), locks_(locks), work_(work) {}

  /// Drops ever shorter runs of rules, for as long as the rest are still proved impossible.
  Conflict shrink(const RuleSet& impossible) {
    std::vector<std::string_view> kept(impossible.begin(), impossible.end());
    for (std::size_t run = kept.size() / 2; run > 1; run /= 2) drop_runs(kept, run, 0);
    drop_runs(kept, 1, 0);
    drop_runs(kept, 1, kCutsInProof);
    bool is_minimal = true;
    for (std::size_t i = 0; i < kept.size() && is_minimal; ++i) is_minimal = is_satisfiable(without(kept, i, 1));
    return {{kept.begin(), kept.end()}, is_minimal};
  }

 private:
  static RuleSet without(const std::vector<std::string_view>& rules, std::size_t first, std::size_t count) {
    RuleSet rest;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (i < first || i >= first + count) rest.insert(rules[i]);
    }
    return rest;
  }

  void drop_runs(std::vector<std::string_view>& kept, std::size_t run, std::size_t cuts) {
    constexpr std::size_t kStepsToReadRule = 300;
    for (std::size_t first = 0; first < kept.size() && !work_.is_spent();) {
      const RuleSet rest = without(kept, first, run);
      work_.spend(kStepsToReadRule * rest.size());
      if (branch_and_prune(SystemBuilder(book_, locks_, rest, scenarios_of(book_)).system(), Wholeness::Required, cuts,
                           work_)
              .is_impossible) {
        kept.assign(rest.begin(), rest.end());
      } else {
        first += run;
      }
    }
  }

  bool is_satisfiable(const RuleSet& rules) {
    const SystemBuilder builder(book_, locks_, rules, scenarios_of(book_));
    return search(builder.system(), Wholeness::Required, work_).point.has_value();
  }

  RuleBook& book_;
  const Locks& locks_;
  Work& work_;
};

}  // namespace

std::optional<Conflict> find_conflict(RuleBook& book, const Locks& locks, const System& system,
                                      const std::vector<std::size_t>& hardest, Work& work) {
  const auto rules = impossible_rules(system, hardest, work);
  if (!rules) return std::nullopt;
  constexpr std::size_t kStepsToShrink = 20'000'000;
  Work shrinking(kStepsToShrink, book.cancellation());
  return ConflictShrinker(book, locks, shrinking).shrink(*rules);
}

}  // namespace opengdd
