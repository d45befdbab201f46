#pragma once

#include <optional>
#include <vector>

#include "core/balance/term_graph.hpp"
#include "core/compute/formulas.hpp"

namespace opengdd {

/// Bounds on the numbers that builds compute, each worked out once from those of its inputs. They are looser than a
/// proof's, but prove all the formulas of a chain in one pass.
class FormulaBounds {
 public:
  explicit FormulaBounds(Formulas& formulas) : formulas_(formulas) {}

  /// Whether the rule is the formula of an open number, and is seen to give every build a result that it may have.
  bool proves(std::string_view rule_name);

 private:
  std::optional<Range> bounds_of(std::string_view name);
  std::optional<Formula> formula_of(std::string_view name) const;
  std::optional<Range> enclose(std::string_view name) const;

  Formulas& formulas_;
  /// Indices into `bounds_`. A name whose formula may fail has none.
  TermCache<std::string_view> indices_;
  std::vector<Range> bounds_;
};

}  // namespace opengdd
