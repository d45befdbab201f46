#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "core/balance/rule_model.hpp"
#include "core/compute/build.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// A package's rules, each modelled once. For requests and commands. Valid until the package changes.
class RuleBook {
 public:
  /// What stands for the written number of an open follower: its guess, or what the build computes.
  enum class OpenFollowers : std::uint8_t { Guessed, Computed };

  /// The scenario's answers and supposed numbers take the place of the default answers.
  explicit RuleBook(const Design& design, Cancellation cancellation = {}, Scenario scenario = {},
                    OpenFollowers open_followers = OpenFollowers::Guessed);
  RuleBook(const RuleBook&) = delete;
  RuleBook& operator=(const RuleBook&) = delete;
  ~RuleBook() = default;

  const Design& design() const { return design_; }
  const Cancellation& cancellation() const { return cancellation_; }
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
  void apply_scenario(Quantity& quantity) const;

  Design design_;
  Cancellation cancellation_;
  OpenFollowers open_followers_;
  Build build_;
  std::map<const Rule*, std::optional<RuleModel>> models_;
};

}  // namespace opengdd
