#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/compute/formulas.hpp"

namespace opengdd {

/// Gives the formula that stands in for a quantity, if one does.
using Replacer = std::function<std::optional<Formula>(const Quantity&)>;

/// How far formulas are written into one another.
constexpr std::size_t kMostFormulaLevels = 200;
constexpr std::size_t kMostExpandedSteps = 2 * kMostRuleTokens;

/// A rule over quantities that move independently. One that follows others is replaced by its formula.
/// It reads the index only through a View, so checks can use it.
class RuleModel {
 public:
  /// Nothing when the rule cannot be read, names what it may not, or is too long with its formulas written out.
  static std::optional<RuleModel> of(const View& view, const Rule& rule, const Replacer& replacer);
  /// With the numbers that the files give.
  static std::optional<RuleModel> as_written(Formulas& formulas, const Rule& rule);
  /// Over what a build chooses, from which it computes the rest. A follower with a range counts as chosen, since its
  /// formula could leave that range.
  static std::optional<RuleModel> in_a_build(Formulas& formulas, const Rule& rule);
  /// The same, with those followers computed too.
  static std::optional<RuleModel> with_ranged_followers(Formulas& formulas, const Rule& rule);

  const Rule& written_rule() const { return *written_; }
  /// Over `quantities`.
  const Relation& rule() const { return expanded_ ? expanded_->relation : *written_; }

  std::optional<std::size_t> index_of(std::string_view name) const;
  /// Nothing when a number is missing there.
  std::optional<std::vector<double>> numbers_in(Environment environment) const;
  /// The first environment in which the rule is false or cannot be computed.
  std::optional<Environment> failing_environment() const;
  /// The numbers for the names of `written_rule`, which include the replaced ones.
  std::vector<double> written_numbers(std::span<const double> numbers) const;
  /// The first replaced name whose formula cannot be computed.
  std::optional<std::string_view> uncomputable_name(std::span<const double> numbers) const;
  /// The written numbers and the quantities together.
  NumbersByName numbers_by_name(std::span<const double> numbers) const;

  std::vector<Quantity> quantities;

 private:
  struct Expanded {
    Relation relation;
    /// For each written name, what stands in its place.
    std::vector<Expr> replacements;
  };

  const Rule* written_ = nullptr;
  /// Null when nothing is replaced.
  std::shared_ptr<const Expanded> expanded_;
};

}  // namespace opengdd
