#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/balance/term_graph.hpp"
#include "core/text/range.hpp"

namespace opengdd {

/// One range for each variable.
using Box = std::vector<Range>;
/// One number for each variable.
using Point = std::vector<double>;

/// What is certain about a rule at every point of a box. A rule that cannot be computed fails.
enum class Truth : std::uint8_t { Holds, Fails, Unknown };

/// Interval arithmetic for one rule, in the rule's own binary64 arithmetic.
///
/// Rounding to nearest never reverses the order of two results. So an operation on the ends of its operands bounds
/// what the evaluator computes between them, with no outward rounding, and a box of one point is never Unknown.
class Enclosure {
 public:
  explicit Enclosure(const Condition& rule);

  Truth over(std::span<const Range> box);
  /// Like `over`, and also shrinks the box. Every point at which the rule holds stays in it.
  Truth narrow(std::span<Range> box);
  /// Whether the last box may hold a division by zero or an overflow.
  bool may_fault() const { return may_fault_; }
  /// All that the left side can be over the last box, unless the rule failed on it.
  Range left_side() const { return results_[left_]; }

 private:
  enum class Side : std::uint8_t { Below, Above };

  Range enclose(const Term& term, std::span<const Range> box);
  bool narrow_sides();
  bool narrow_operands(const Term& term, Range result);
  bool narrow_term(std::size_t index, Range allowed);
  std::size_t equivalent_of(std::size_t index) const;
  Truth compare_sides() const;
  bool never_exceeds(std::size_t small, std::size_t large) const;
  std::vector<bool> terms_on(Side side, std::size_t origin) const;
  bool lies_on(Side side, ExprStep::Kind kind, std::size_t operand, std::size_t other) const;

  Comparison comparison_;
  bool repeats_a_name_;
  std::vector<Term> terms_;
  /// For each term, bounds on its finite results over the last box.
  std::vector<Range> results_;
  /// For each term, the earliest term that is equal to it throughout the last box. `min(a, b)` equals `a` when `a` is
  /// never the larger, and knowing that proves `min(a, b) <= a`.
  std::vector<std::size_t> equivalents_;
  std::size_t left_;
  std::size_t right_;
  bool may_fault_ = false;
};

}  // namespace opengdd
