#include "core/balance/enclosure.hpp"
#include "core/balance/number_line.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {

// Enclosure::narrow: from what the comparison allows, back through each operation to the variables.
// Going backwards inverts an operation that was rounded, so here every bound is moved outwards.

namespace {

/// Unbounded if a bound is NaN, as infinity times zero is.
Range outward_hull(std::initializer_list<double> bounds) {
  if (std::ranges::any_of(bounds, [](double bound) { return std::isnan(bound); })) return {-HUGE_VAL, HUGE_VAL};
  return {next_below(std::min(bounds)), next_above(std::max(bounds))};
}

Range outward_sum(Range a, Range b) { return outward_hull({a.low + b.low, a.high + b.high}); }
Range outward_difference(Range a, Range b) { return outward_hull({a.low - b.high, a.high - b.low}); }
Range outward_product(Range a, Range b) {
  return outward_hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}

Range outward_quotient(Range a, Range b) {
  if (b.contains(0)) return {-HUGE_VAL, HUGE_VAL};
  return outward_hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
}

}  // namespace

Truth Enclosure::narrow(std::span<Range> box) {
  if (const Truth truth = over(box); truth != Truth::Unknown) return truth;
  if (!narrow_sides()) return Truth::Fails;
  for (std::size_t i = terms_.size(); i-- > 0;) {
    const Term& term = terms_[i];
    if (term.kind == ExprStep::Kind::Variable) {
      box[term.first] = results_[i];
    } else if (!narrow_operands(term, results_[i])) {
      return Truth::Fails;
    }
  }
  return Truth::Unknown;
}

/// Like the next two functions, returns false when a range becomes empty.
bool Enclosure::narrow_sides() {
  const auto keep_in_order = [&](std::size_t small, std::size_t large, bool is_strict) {
    const double top = results_[large].high;
    const double bottom = results_[small].low;
    return narrow_term(small, {-HUGE_VAL, is_strict ? next_below(top) : top}) &&
           narrow_term(large, {is_strict ? next_above(bottom) : bottom, HUGE_VAL});
  };
  const bool is_strict = !compare(0, comparison_, 0);
  const bool may_be_less = compare(0, comparison_, 1);
  const bool may_be_greater = compare(1, comparison_, 0);
  return (may_be_greater || keep_in_order(left_, right_, is_strict)) &&
         (may_be_less || keep_in_order(right_, left_, is_strict));
}

bool Enclosure::narrow_operands(const Term& term, Range result) {
  if (term.kind == ExprStep::Kind::Number) return true;
  // The exact result lies between the neighbours of the rounded one.
  const Range exact = outward_hull({result.low, result.high});
  const Range a = results_[term.first];
  const Range b = results_[term.second];
  const auto both = [&](Range first, Range second) {
    return narrow_term(term.first, first) && narrow_term(term.second, second);
  };
  switch (term.kind) {
    case ExprStep::Kind::Negate: return narrow_term(term.first, {-result.high, -result.low});
    case ExprStep::Kind::Floor:
      return narrow_term(term.first,
                         {std::ceil(result.low), std::max(result.high, next_below(std::floor(result.high) + 1))});
    case ExprStep::Kind::Add: return both(outward_difference(exact, b), outward_difference(exact, a));
    case ExprStep::Kind::Subtract: return both(outward_sum(exact, b), outward_difference(a, exact));
    case ExprStep::Kind::Multiply: return both(outward_quotient(exact, b), outward_quotient(exact, a));
    case ExprStep::Kind::Divide: return both(outward_product(exact, b), outward_quotient(a, exact));
    case ExprStep::Kind::Min:
      return both({result.low, b.low > result.high ? result.high : HUGE_VAL},
                  {result.low, a.low > result.high ? result.high : HUGE_VAL});
    case ExprStep::Kind::Max:
      return both({b.high < result.low ? result.low : -HUGE_VAL, result.high},
                  {a.high < result.low ? result.low : -HUGE_VAL, result.high});
    case ExprStep::Kind::Number:
    case ExprStep::Kind::Variable: break;
  }
  return true;
}

bool Enclosure::narrow_term(std::size_t index, Range allowed) {
  Range& range = results_[index];
  range = {std::max(range.low, allowed.low), std::min(range.high, allowed.high)};
  return range.low <= range.high;
}

}  // namespace opengdd
