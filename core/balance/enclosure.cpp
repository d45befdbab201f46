#include "core/balance/enclosure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/balance/number_line.hpp"
#include "core/syntax/rule_arithmetic.hpp"

namespace opengdd {
namespace {

using Operation = ExprStep::Kind;

constexpr Range kNoResult{HUGE_VAL, HUGE_VAL};

Range hull_of(std::initializer_list<double> numbers) { return {std::min(numbers), std::max(numbers)}; }

Range product_of(Range a, Range b) { return hull_of({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}); }

Range square_of(Range a) {
  const Range ends = hull_of({a.low * a.low, a.high * a.high});
  return {a.contains(0) ? 0 : ends.low, ends.high};
}

/// The quotients for every divisor but zero.
Range quotient_of(Range a, Range b) {
  constexpr double kLeast = std::numeric_limits<double>::denorm_min();
  if (b.low == 0 && b.high == 0) return kNoResult;
  if (b.low < 0 && b.high > 0) return kEveryNumber;
  if (b.low == 0) b.low = kLeast;
  if (b.high == 0) b.high = -kLeast;
  return hull_of({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
}

// Narrowing inverts operations that were rounded, so it moves every bound outwards.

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

Enclosure::Enclosure(const Condition& rule)
    : comparison_(rule.comparison),
      repeats_a_name_(rule.repeats_a_variable()),
      terms_(rule.terms),
      results_(rule.size()),
      equivalents_(rule.size()),
      left_(rule.left),
      right_(rule.right) {}

Truth Enclosure::over(std::span<const Range> box) {
  may_fault_ = false;
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    const Range result = enclose(terms_[i], box);
    may_fault_ = may_fault_ || std::isinf(result.low) || std::isinf(result.high);
    if (result.low > kEveryNumber.high || result.high < kEveryNumber.low) return Truth::Fails;
    results_[i] = {std::max(result.low, kEveryNumber.low), std::min(result.high, kEveryNumber.high)};
    equivalents_[i] = repeats_a_name_ ? equivalent_of(i) : i;
  }
  const Truth truth = compare_sides();
  return truth == Truth::Holds && may_fault_ ? Truth::Unknown : truth;
}

Range Enclosure::enclose(const Term& term, std::span<const Range> box) {
  if (term.kind == Operation::Variable) return box[term.first];
  const Range a = results_[term.first];
  const Range b = results_[term.second];
  const bool is_same = equivalents_[term.first] == equivalents_[term.second];
  switch (term.kind) {
    case Operation::Negate: return {-a.high, -a.low};
    case Operation::Floor: return {std::floor(a.low), std::floor(a.high)};
    case Operation::Add: return {a.low + b.low, a.high + b.high};
    case Operation::Subtract: return is_same ? Range{0, 0} : Range{a.low - b.high, a.high - b.low};
    case Operation::Multiply: return is_same ? square_of(a) : product_of(a, b);
    case Operation::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Operation::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Operation::Divide:
      may_fault_ = may_fault_ || b.contains(0);
      return is_same && b != Range{0, 0} ? Range{1, 1} : quotient_of(a, b);
    case Operation::Variable:
    case Operation::Number: break;
  }
  return {term.number, term.number};
}

std::size_t Enclosure::equivalent_of(std::size_t index) const {
  const Term& term = terms_[index];
  if (term.kind == Operation::Variable || term.kind == Operation::Number) return index;
  const auto returns_operand = [&](std::size_t operand, std::size_t other) {
    const Range by = results_[other];
    if (term.kind == Operation::Min) return results_[operand].high <= by.low;
    if (term.kind == Operation::Max) return results_[operand].low >= by.high;
    if (term.kind == Operation::Add || term.kind == Operation::Subtract) return by == Range{0, 0};
    return (term.kind == Operation::Multiply || term.kind == Operation::Divide) && by == Range{1, 1};
  };
  if (returns_operand(term.first, term.second)) return equivalents_[term.first];
  if (term.is_commutative() && returns_operand(term.second, term.first)) return equivalents_[term.second];
  // The same operation on equal operands, as in `min(a, b) * c` and `a * c`. Only near terms are tried.
  constexpr std::size_t kMostTried = 32;
  for (std::size_t i = index - std::min(index, kMostTried); i < index; ++i) {
    const Term& other = terms_[i];
    if (other.kind != term.kind) continue;
    const std::pair operands(equivalents_[other.first], equivalents_[other.second]);
    if (operands == std::pair(equivalents_[term.first], equivalents_[term.second]) ||
        (term.is_commutative() && operands == std::pair(equivalents_[term.second], equivalents_[term.first]))) {
      return equivalents_[i];
    }
  }
  return index;
}

Truth Enclosure::compare_sides() const {
  const Range left = results_[left_];
  const Range right = results_[right_];
  bool may_hold = false;
  bool may_fail = false;
  const auto allow = [&](double difference) { (compare(difference, comparison_, 0) ? may_hold : may_fail) = true; };
  if (!never_exceeds(right_, left_)) allow(-1);
  if (!never_exceeds(left_, right_)) allow(1);
  if (left.low <= right.high && right.low <= left.high) allow(0);
  if (!may_hold) return Truth::Fails;
  return may_fail ? Truth::Unknown : Truth::Holds;
}

/// The bounds of `price * discount` and `price` overlap, so bounds cannot order them. This also looks for a term that
/// is at least `small` and at most `large`, here `price` itself.
bool Enclosure::never_exceeds(std::size_t small, std::size_t large) const {
  if (results_[small].high <= results_[large].low || equivalents_[small] == equivalents_[large]) return true;
  if (!repeats_a_name_ || results_[small].low > results_[large].high) return false;
  const std::vector<bool> above = terms_on(Side::Above, small);
  const std::vector<bool> below = terms_on(Side::Below, large);
  for (std::size_t i = 0; i < terms_.size(); ++i) {
    if (above[i] && below[i]) return true;
  }
  return false;
}

/// Marks `origin`, and those of its subterms that are never below it (Above) or never above it (Below).
std::vector<bool> Enclosure::terms_on(Side side, std::size_t origin) const {
  std::vector<bool> marks(terms_.size());
  marks[origin] = true;
  for (std::size_t i = origin; i > 0; --i) {
    const Term& term = terms_[i];
    if (!marks[i]) continue;
    marks[equivalents_[i]] = true;
    if (lies_on(side, term.kind, term.first, term.second)) marks[term.first] = true;
    if (term.is_commutative() && lies_on(side, term.kind, term.second, term.first)) marks[term.second] = true;
  }
  return marks;
}

/// Whether `operand` is equal to, or on that side of, the result of the operation on it and `other`.
bool Enclosure::lies_on(Side side, Operation kind, std::size_t operand, std::size_t other) const {
  const bool is_above = side == Side::Above;
  const Range by = results_[other];
  switch (kind) {
    case Operation::Min:
    case Operation::Floor: return is_above;
    case Operation::Max: return !is_above;
    case Operation::Add: return is_above ? by.high <= 0 : by.low >= 0;
    case Operation::Subtract: return is_above ? by.low >= 0 : by.high <= 0;
    case Operation::Multiply: return results_[operand].low >= 0 && (is_above ? by.high <= 1 : by.low >= 1);
    case Operation::Divide: return results_[operand].low >= 0 && (is_above ? by.low >= 1 : by.low > 0 && by.high <= 1);
    case Operation::Number:
    case Operation::Variable:
    case Operation::Negate: break;
  }
  return false;
}

/// Goes from what the comparison allows, back through each operation to the variables.
Truth Enclosure::narrow(std::span<Range> box) {
  if (const Truth truth = over(box); truth != Truth::Unknown) return truth;
  if (!narrow_sides()) return Truth::Fails;
  for (std::size_t i = terms_.size(); i-- > 0;) {
    const Term& term = terms_[i];
    if (term.kind == Operation::Variable) {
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
  if (term.kind == Operation::Number) return true;
  // The exact result lies between the neighbours of the rounded one.
  const Range exact = outward_hull({result.low, result.high});
  const Range a = results_[term.first];
  const Range b = results_[term.second];
  const auto both = [&](Range first, Range second) {
    return narrow_term(term.first, first) && narrow_term(term.second, second);
  };
  switch (term.kind) {
    case Operation::Negate: return narrow_term(term.first, {-result.high, -result.low});
    case Operation::Floor:
      return narrow_term(term.first,
                         {std::ceil(result.low), std::max(result.high, next_below(std::floor(result.high) + 1))});
    case Operation::Add: return both(outward_difference(exact, b), outward_difference(exact, a));
    case Operation::Subtract: return both(outward_sum(exact, b), outward_difference(a, exact));
    case Operation::Multiply: return both(outward_quotient(exact, b), outward_quotient(exact, a));
    case Operation::Divide: return both(outward_product(exact, b), outward_quotient(a, exact));
    case Operation::Min:
      return both({result.low, b.low > result.high ? result.high : HUGE_VAL},
                  {result.low, a.low > result.high ? result.high : HUGE_VAL});
    case Operation::Max:
      return both({b.high < result.low ? result.low : -HUGE_VAL, result.high},
                  {a.high < result.low ? result.low : -HUGE_VAL, result.high});
    case Operation::Number:
    case Operation::Variable: break;
  }
  return true;
}

bool Enclosure::narrow_term(std::size_t index, Range allowed) {
  Range& range = results_[index];
  range = {std::max(range.low, allowed.low), std::min(range.high, allowed.high)};
  return range.low <= range.high;
}

}  // namespace opengdd
