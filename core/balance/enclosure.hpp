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
  /// The same, and cuts from the box what it can of the numbers with which the rule fails. It never cuts a point at
  /// which the rule holds.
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
  std::size_t stand_in_for(std::size_t index) const;
  Truth compare_sides() const;
  bool never_exceeds(std::size_t small, std::size_t large) const;
  std::vector<bool> terms_on(Side side, std::size_t origin) const;
  bool lies_on(Side side, ExprStep::Kind kind, std::size_t operand, std::size_t other) const;

  Comparison comparison_;
  bool repeats_a_name_;
  std::vector<Term> terms_;
  /// By term: all the finite results that it can give.
  std::vector<Range> results_;
  /// By term: the earliest term that it equals all over the last box, as a `min` equals its smaller operand.
  std::vector<std::size_t> stand_ins_;
  std::size_t left_;
  std::size_t right_;
  bool may_fault_ = false;
};

}  // namespace opengdd
