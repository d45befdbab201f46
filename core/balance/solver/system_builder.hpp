#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/balance/rule_book.hpp"
#include "core/balance/solver/system.hpp"

namespace opengdd {

using Locks = std::set<std::string, std::less<>>;

/// The numbers with which a rule must hold: those of §4's two environments, or of the answers that a book supposes.
enum class Scenario : std::uint8_t { Written, Defaults, Answered };

/// One build where the book supposes answers, and otherwise the two scenarios that the validator tries.
std::vector<Scenario> scenarios_of(const RuleBook& book);

/// Turns rules into a System. A follower is replaced by its formula, and a number that cannot move by itself.
class SystemBuilder {
 public:
  /// A follower whose formula is not among `rules` may be any number.
  SystemBuilder(RuleBook& book, const Locks& locks, const std::set<std::string_view>& rules,
                std::vector<Scenario> scenarios);

  /// False when some rule is too long with its formulas written out, and so is not in the system.
  bool is_complete() const { return is_complete_; }
  const System& system() const { return system_; }
  const std::vector<Scenario>& scenarios() const { return scenarios_; }

  /// The number of each name that the rules read, where it has one in that scenario.
  std::optional<double> number_at(const Point& point, std::string_view name, Scenario scenario) const;
  /// The unknowns and the followers whose written numbers differ from those at the point.
  NumbersByName differences_at(const Point& point) const;

 private:
  /// Over the system's unknowns.
  struct Term {
    Expr expr;
    std::set<std::string_view> formulas;
  };

  /// Null when the name has no number in that scenario.
  const Term* term_of(std::string_view name, Scenario scenario, std::size_t level);
  std::optional<Term> make_term(const Quantity& quantity, Scenario scenario, std::size_t level);
  std::optional<Term> follower_term(const Quantity& quantity, const Formula& formula, Scenario scenario,
                                    std::size_t level);
  Term unknown_term(const Quantity& quantity, Range domain);
  std::optional<Term> substituted(const Rule& rule, const Expr& side, Scenario scenario, std::size_t level);
  void add_rule(std::string_view name);
  void add_constraint(Relation relation, std::set<std::string_view> rules);

  RuleBook& book_;
  const Locks& locks_;
  const std::set<std::string_view>& rules_;
  std::vector<Scenario> scenarios_;
  System system_;
  std::map<std::pair<std::string_view, Scenario>, std::optional<Term>> terms_;
  std::map<std::string_view, std::size_t> unknown_indices_;
  /// Those whose written number follows, each with the scenario that it is computed in.
  std::map<std::string_view, Scenario> followers_;
  bool is_complete_ = true;
};

}  // namespace opengdd
