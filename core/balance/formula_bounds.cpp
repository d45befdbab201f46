#include "core/balance/formula_bounds.hpp"

#include "core/balance/enclosure.hpp"

namespace opengdd {

bool FormulaBounds::proves(std::string_view rule_name) {
  const Rule& rule = *find_rule(formulas_.view(), rule_name);
  const auto target = rule.error ? std::nullopt : rule.left.lone_variable();
  const auto formula = target ? formula_of(rule.names[*target]) : std::nullopt;
  return formula && formula->rule == &rule && bounds_of(rule.names[*target]);
}

std::optional<Range> FormulaBounds::bounds_of(std::string_view name) {
  const auto inputs_of = [&](std::string_view each) {
    std::vector<std::string_view> inputs;
    if (const auto formula = formula_of(each)) {
      for (const std::size_t index : formula->inputs()) inputs.emplace_back(formula->rule->names[index]);
    }
    return inputs;
  };
  const auto index = indices_.get(name, inputs_of, [&](std::string_view each) -> std::optional<std::size_t> {
    const auto bounds = enclose(each);
    if (!bounds) return std::nullopt;
    bounds_.push_back(*bounds);
    return bounds_.size() - 1;
  });
  return index ? std::optional(bounds_[*index]) : std::nullopt;
}

/// As in a proof, a follower with a range counts as chosen. So does one that must be whole, which bounds cannot show.
std::optional<Formula> FormulaBounds::formula_of(std::string_view name) const {
  const auto quantity = quantity_of(formulas_.view(), name);
  return quantity && !quantity->range && !quantity->must_be_whole ? formulas_.in_a_build(*quantity) : std::nullopt;
}

/// Its inputs have been enclosed.
std::optional<Range> FormulaBounds::enclose(std::string_view name) const {
  const auto formula = formula_of(name);
  if (!formula) {
    const auto quantity = quantity_of(formulas_.view(), name);
    return quantity ? std::optional(quantity->freedom()) : std::nullopt;
  }
  Box box(formula->rule->names.size());
  for (const std::size_t input : formula->inputs()) {
    const auto index = indices_.find(formula->rule->names[input]);
    if (!index) return std::nullopt;
    box[input] = bounds_[*index];
  }
  Enclosure enclosure(Condition::of({*formula->expr, *formula->expr, Comparison::Equal}));
  const bool may_fail = enclosure.over(box) == Truth::Fails || enclosure.may_fault();
  return may_fail ? std::nullopt : std::optional(enclosure.left_side());
}

}  // namespace opengdd
