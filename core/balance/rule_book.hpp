#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/balance/rule_model.hpp"
#include "core/compute/build.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// What to reason with in place of what the files say.
struct Supposition {
  /// In place of written numbers.
  NumbersByName trial;
  /// What a build's answers set, in place of what the default answers do.
  std::optional<NumbersByName> answered;
  /// An open number that a build computes has its result in place of its guess.
  bool is_built = false;
};

/// A package's rules, each modelled once. For requests and commands. Valid until the package changes.
class RuleBook {
 public:
  explicit RuleBook(const Design& design, Cancellation cancellation = {}, Supposition supposition = {});
  RuleBook(const RuleBook&) = delete;
  RuleBook& operator=(const RuleBook&) = delete;
  ~RuleBook() = default;

  const Design& design() const { return design_; }
  const Cancellation& cancellation() const { return cancellation_; }
  const Supposition& supposition() const { return supposition_; }
  /// The one that the supposition describes.
  const Build& build() const { return build_; }
  Formulas& formulas() const { return build_.formulas(); }

  std::optional<Quantity> quantity(std::string_view name) const;
  /// The rule as written. Null when there is no such rule, or it is at fault. All work on a rule starts here or at the
  /// next call, so both poll.
  const RuleModel* model(std::string_view rule);
  /// With these quantities replaced by their formulas too. `kept` stays, even if it lacks a number.
  std::optional<RuleModel> model(std::string_view rule, const std::set<std::string_view>& replaced,
                                 std::string_view kept = {});

 private:
  void suppose(Quantity& quantity) const;

  Design design_;
  Cancellation cancellation_;
  Supposition supposition_;
  Build build_;
  std::map<const Rule*, std::optional<RuleModel>> models_;
};

}  // namespace opengdd
