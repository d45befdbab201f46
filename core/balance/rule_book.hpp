#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/balance/rule_model.hpp"
#include "core/text/cancellation.hpp"

namespace opengdd {

/// A package's rules, each modelled once. For requests and commands, not for checks: it records no reads.
/// Valid until the package changes.
class RuleBook {
 public:
  /// `trial` holds numbers to reason with in place of the written ones.
  explicit RuleBook(const Design& design, Cancellation cancellation = {}, NumbersByName trial = {})
      : design_(design), cancellation_(std::move(cancellation)), trial_(std::move(trial)) {}

  const Design& design() const { return design_; }
  std::optional<Quantity> quantity(std::string_view name) const;
  /// Null when there is no such rule, or it is at fault. All work on a rule starts here, so this polls.
  const RuleModel* model(std::string_view rule);
  /// The rules that read the number, themselves or through a pin, in the order of their names.
  std::vector<std::string_view> rules_reading(std::string_view name) const;

 private:
  void apply_trial(Quantity& quantity) const;

  Design design_;
  Cancellation cancellation_;
  NumbersByName trial_;
  std::map<const Rule*, std::optional<RuleModel>> models_;
};

}  // namespace opengdd
