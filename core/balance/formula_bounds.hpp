#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/balance/rule_model.hpp"

namespace opengdd {

/// Bounds on what formulas give, each worked out once from the bounds of its inputs. They are looser than a proof's,
/// but cover all the formulas of a chain in one pass.
class FormulaBounds {
 public:
  /// All that a quantity can be where no formula replaces it. Nothing when that is not known.
  using LeafBounds = std::function<std::optional<Range>(const Quantity&)>;

  FormulaBounds(const View& view, Replacer replacer, LeafBounds leaf_bounds)
      : view_(view), replacer_(std::move(replacer)), leaf_bounds_(std::move(leaf_bounds)) {}

  /// Whether this rule is the formula that replaces a quantity, and is seen always to give it a number that it may
  /// have.
  bool proves(const Rule& rule);

 private:
  std::optional<Range> bounds_of(std::string_view name);
  std::optional<Formula> formula_of(std::string_view name) const;
  std::optional<Range> enclose(std::string_view name) const;

  const View& view_;
  Replacer replacer_;
  LeafBounds leaf_bounds_;
  /// Indices into `bounds_`. A name whose formula may fail has none.
  TermCache<std::string_view> indices_;
  std::vector<Range> bounds_;
};

}  // namespace opengdd
