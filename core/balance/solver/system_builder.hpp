#pragma once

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

/// Turns rules into a System. A follower is replaced by its formula, and a number that cannot move by itself.
/// Where the book supposes answers, the rules must hold in that one build. Otherwise they must hold as the validator
/// tries them: with the written numbers, and with the default answers.
class SystemBuilder {
 public:
  /// A follower whose formula is not among `rules` may be any number.
  SystemBuilder(RuleBook& book, const Locks& locks, const std::set<std::string_view>& rules);

  /// False when some rule is too long with its formulas written out, and so is not in the system.
  bool is_complete() const { return is_complete_; }
  const System& system() const { return system_; }
  const std::vector<Environment>& environments() const { return environments_; }

  /// The number of each name that the rules read, where it has one in that environment.
  std::optional<double> number_at(const Point& point, std::string_view name, Environment environment) const;
  /// The unknowns and the followers whose written numbers differ from those at the point.
  NumbersByName differences_at(const Point& point) const;

 private:
  /// Over the system's unknowns.
  struct Term {
    Expr expr;
    std::set<std::string_view> formulas;
  };

  /// Null when the name has no number in that environment.
  const Term* term_of(std::string_view name, Environment environment, std::size_t level);
  std::optional<Term> make_term(const Quantity& quantity, Environment environment, std::size_t level);
  std::optional<Term> follower_term(const Quantity& quantity, const Formula& formula, Environment environment,
                                    std::size_t level);
  Term unknown_term(const Quantity& quantity, Range domain);
  std::optional<Term> substituted(const Rule& rule, const Expr& side, Environment environment, std::size_t level);
  void add_rule(std::string_view name);
  void add_constraint(Relation relation, std::set<std::string_view> rules);

  RuleBook& book_;
  const Locks& locks_;
  const std::set<std::string_view>& rules_;
  std::vector<Environment> environments_;
  System system_;
  std::map<std::pair<std::string_view, Environment>, std::optional<Term>> terms_;
  std::map<std::string_view, std::size_t> unknown_indices_;
  /// Those that have a written number, each with the environment that it is computed in.
  std::map<std::string_view, Environment> followers_;
  bool is_complete_ = true;
};

}  // namespace opengdd
