#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/range.hpp"

namespace opengdd {

/// A number, a variable, or an operation on earlier terms. An operation with one operand has it twice.
struct Term {
  ExprStep::Kind kind = ExprStep::Kind::Number;
  /// The index of an operand, or of the variable.
  std::size_t first = 0;
  std::size_t second = 0;
  double number = 0;
  /// Whatever the variables are.
  bool is_whole = false;

  bool is_operation() const { return kind != ExprStep::Kind::Number && kind != ExprStep::Kind::Variable; }
  bool is_commutative() const;
  bool operator==(const Term&) const = default;
};

/// The result of each term, in §4's arithmetic. NaN where it cannot be computed.
std::vector<double> results_of(std::span<const Term> terms, std::span<const double> variables);

/// A comparison of two terms, with all the terms that they read.
struct Condition {
  std::vector<Term> terms;
  std::size_t left = 0;
  std::size_t right = 0;
  Comparison comparison = Comparison::Equal;

  static Condition of(const Relation& relation);

  std::size_t size() const { return terms.size(); }
  /// Whether the variable is read more than once, for each up to the last that is read.
  std::vector<bool> repeated_variables() const;
  bool repeats_a_variable() const;
  /// Itself and, with a range, that its left side lies in that range.
  std::vector<Condition> with_left_in(std::optional<Range> range) const;
};

/// A fault has no span: evaluate the written rule for that.
RuleResult evaluate(const Condition& condition, std::span<const double> variables);

/// How far a condition is from failing. Only the order of these matters.
double slack_of(const RuleResult& result, Comparison comparison);

/// Arithmetic in which equal subexpressions are one term, so a chain of formulas costs its length, however often each
/// reads the one before. Each call gives the index of a term.
class TermGraph {
 public:
  std::size_t add_number(double number);
  std::size_t add_variable(std::size_t variable);
  std::size_t add_floor(std::size_t term);
  /// `inputs` has the term for each of the expression's variables.
  std::size_t add_expr(const Expr& expr, std::span<const std::size_t> inputs);

  const std::vector<Term>& terms() const { return terms_; }
  /// These two terms and all that they read, in order.
  std::vector<std::size_t> read_by(std::size_t left, std::size_t right) const;
  Condition condition(std::size_t left, Comparison comparison, std::size_t right) const;

 private:
  struct Hash {
    std::size_t operator()(const Term& term) const;
  };

  std::size_t add_operation(ExprStep::Kind kind, std::size_t first, std::size_t second);
  std::size_t add(const Term& term);

  std::vector<Term> terms_;
  tsl::robin_map<Term, std::size_t, Hash> indices_;
};

/// Remembers the term that stands for each name. It follows formulas without recursion, since a chain can be long.
template <typename Key>
class TermCache {
 public:
  /// Calls `make` for the key and for all that it needs by `inputs_of`, each once, and inputs first.
  template <typename InputsOf, typename Make>
  std::optional<std::size_t> get(const Key& root, InputsOf inputs_of, Make make) {
    for (std::vector<Key> stack{root}; !stack.empty();) {
      const auto [entry, is_new] = entries_.try_emplace(stack.back());
      if (is_new) {
        for (const Key& input : inputs_of(entry->first)) {
          if (!entries_.contains(input)) stack.push_back(input);
        }
        continue;
      }
      stack.pop_back();
      if (!entry->second.is_made) entry->second = {make(entry->first), true};
    }
    return find(root);
  }

  /// Nothing too for a key that is still being made, as on a cycle.
  std::optional<std::size_t> find(const Key& key) const {
    const auto entry = entries_.find(key);
    return entry == entries_.end() ? std::nullopt : entry->second.term;
  }

 private:
  struct Cached {
    std::optional<std::size_t> term;
    bool is_made = false;
  };

  std::map<Key, Cached> entries_;
};

}  // namespace opengdd
