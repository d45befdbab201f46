#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/balance/term_graph.hpp"
#include "core/compute/formulas.hpp"

namespace opengdd {

/// Gives the formula that stands in for a quantity, if one does.
using Replacer = std::function<std::optional<Formula>(const Quantity&)>;

/// How many formulas a proof follows from one rule.
constexpr std::size_t kMostFormulasFollowed = 1000;

/// A rule over quantities that move independently. One that follows others is replaced by its formula.
/// It reads the index only through a View, so checks can use it.
class RuleModel {
 public:
  /// Nothing when the rule cannot be read, names what it may not, or reads too many formulas.
  static std::optional<RuleModel> of(const View& view, const Rule& rule, const Replacer& replacer);
  /// With the numbers that the files give.
  static std::optional<RuleModel> as_written(Formulas& formulas, const Rule& rule);
  /// With open followers replaced by their formulas, as a build computes them. One with a range stays a variable,
  /// since its formula could leave that range. Nothing too for a rule that reads an open figure or column.
  static std::optional<RuleModel> in_a_build(Formulas& formulas, const Rule& rule);
  /// The same, with those followers computed too.
  static std::optional<RuleModel> with_ranged_followers(Formulas& formulas, const Rule& rule);

  const Rule& written_rule() const { return *written_; }
  /// Over `quantities`.
  const Condition& rule() const { return arithmetic_->condition; }

  std::optional<std::size_t> index_of(std::string_view name) const;
  /// Nothing when a number is missing there.
  std::optional<std::vector<double>> numbers_in(Environment environment) const;
  /// The first environment in which the rule is false or cannot be computed.
  std::optional<Environment> failing_environment() const;
  /// The numbers for the names of `written_rule`, which include the replaced ones. NaN for an uncomputable one.
  std::vector<double> written_numbers(std::span<const double> numbers) const;
  /// The first replaced name whose formula cannot be computed.
  std::optional<std::string_view> uncomputable_name(std::span<const double> numbers) const;
  /// The written numbers and the quantities together.
  NumbersByName numbers_by_name(std::span<const double> numbers) const;

  std::vector<Quantity> quantities;

 private:
  struct Arithmetic {
    Condition condition;
    std::vector<Term> terms;
    /// The index in `terms` of each written name.
    std::vector<std::size_t> names;
  };

  const Rule* written_ = nullptr;
  std::shared_ptr<const Arithmetic> arithmetic_;
};

}  // namespace opengdd
