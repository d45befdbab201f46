#pragma once

#include "core/balance/criteria.hpp"
#include "core/balance/safe_values.hpp"

namespace opengdd {

/// Safe values that also keep the checks true, and the rules that read figures or columns. Those are tried at sample
/// values, within a budget that all the numbers share.
class SampledLimits {
 public:
  /// Who moves the number. A designer's stored results go along with it, and a builder's cannot.
  enum class Mover : std::uint8_t { Designer, Builder };

  /// The book must outlive it.
  SampledLimits(RuleBook& book, Mover mover);

  std::vector<Criterion> criteria_reading(std::string_view address) const;
  const std::vector<std::pair<Criterion, FormulaInputs>>& criteria() const { return criteria_; }
  SafeValues safe_values_of(const Quantity& quantity, const std::vector<Follower>& followers, Environment environment);

 private:
  RuleBook& book_;
  Mover mover_;
  std::vector<std::pair<Criterion, FormulaInputs>> criteria_;
  /// For all numbers together.
  std::size_t steps_left_ = 100'000'000;
};

}  // namespace opengdd
