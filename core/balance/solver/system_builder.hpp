#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "core/balance/solver/problem.hpp"
#include "core/balance/solver/system.hpp"

namespace opengdd {

/// Turns requirements into a System. A follower is replaced by its formula, and what cannot move by its number.
class SystemBuilder {
 public:
  /// A follower whose formula is not among `chosen` may be any number.
  SystemBuilder(const Problem& problem, const RequirementSet& chosen);

  const System& system() const { return system_; }
  /// Lets a key move into its range, though no requirement reads it.
  void add_key(std::string_view key);

  /// The unknowns and the followers whose written numbers differ from those at the point.
  NumbersByName differences_at(const Point& point) const;
  /// With the formulas that they read, however indirectly.
  RequirementSet with_formulas(RequirementSet requirements) const;

 private:
  /// A name in one scenario, which is an index into `answered_`.
  using Key = std::pair<std::string_view, std::size_t>;
  using Sides = std::tuple<std::size_t, Comparison, std::size_t>;

  /// How a name gets its number in one scenario. With neither a number nor a formula, it is an unknown or has none.
  struct Source {
    std::optional<Quantity> quantity;
    std::optional<double> number;
    std::optional<Formula> formula;
    bool is_unknown = false;
  };

  std::size_t scenario_of(const TypedPairs& answers);
  Source source_of(const Key& key) const;
  std::optional<std::size_t> term_of(const Key& key);
  std::optional<std::size_t> make_term(const Key& key);
  std::optional<std::size_t> follower_term(const Source& source, std::size_t scenario);
  std::size_t unknown_term(const Quantity& quantity, std::size_t scenario);
  void add_requirement(std::size_t index, std::size_t scenario);
  void add_limits_of_follower(std::size_t index, const Key& key);
  bool follows_from_counts(std::size_t term) const;
  void add_constraint(const Sides& sides, std::size_t requirement);

  const Problem& problem_;
  /// The goals among the chosen, by name.
  std::map<std::string_view, std::size_t> goals_;
  /// For each scenario, what its answers set.
  std::vector<NumbersByName> answered_;
  TermGraph graph_;
  TermCache<Key> terms_;
  System system_;
  std::map<Key, std::size_t> unknown_indices_;
  /// The term that gives each follower its written number.
  std::map<std::string_view, std::size_t> followers_;
  std::set<Sides> constrained_;
  /// Terms that must only be computable, each with its requirement.
  std::map<std::size_t, std::size_t> to_compute_;
};

}  // namespace opengdd
