#include "core/balance/formula_bounds.hpp"

#include "core/balance/enclosure.hpp"

namespace opengdd {

bool FormulaBounds::proves(const Rule& rule) {
  const auto target = rule.error ? std::nullopt : rule.left.lone_variable();
  const auto formula = target ? formula_of(rule.names[*target]) : std::nullopt;
  const auto bounds = formula && formula->rule == &rule ? bounds_of(rule.names[*target]) : std::nullopt;
  if (!bounds) return false;
  const Range allowed = quantity_of(view_, rule.names[*target]).value_or(Quantity()).range.value_or(kEveryNumber);
  return allowed.contains(bounds->low) && allowed.contains(bounds->high);
}

std::optional<Range> FormulaBounds::bounds_of(std::string_view name) {
  const auto inputs_of = [&](std::string_view each) { return input_names_of(formula_of(each)); };
  const auto index = indices_.get(name, inputs_of, [&](std::string_view each) -> std::optional<std::size_t> {
    const auto bounds = enclose(each);
    if (!bounds) return std::nullopt;
    bounds_.push_back(*bounds);
    return bounds_.size() - 1;
  });
  return index ? std::optional(bounds_[*index]) : std::nullopt;
}

std::optional<Formula> FormulaBounds::formula_of(std::string_view name) const {
  const auto quantity = quantity_of(view_, name);
  return quantity ? replacer_(*quantity) : std::nullopt;
}

/// Its inputs have been enclosed.
std::optional<Range> FormulaBounds::enclose(std::string_view name) const {
  const auto quantity = quantity_of(view_, name);
  if (!quantity) return std::nullopt;
  const auto formula = replacer_(*quantity);
  if (!formula) return leaf_bounds_(*quantity);
  // Bounds cannot show that a result is whole.
  if (quantity->must_be_whole) return std::nullopt;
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
