#include "core/compute/formulas.hpp"

#include "core/model/questions.hpp"

namespace opengdd {

std::optional<Formula> Formulas::of(const Quantity& quantity) {
  if (auto pin = pin_of(view_, quantity)) return pin;
  if (!nodes_.contains(quantity.name)) explore(add_node(quantity.name));
  return nodes_.find(quantity.name)->second.formula;
}

std::optional<Formula> Formulas::for_lack_of_a_number(const Quantity& quantity) {
  return quantity.number_in(Environment::Defaults) ? pin_of(view_, quantity) : of(quantity);
}

std::optional<Formula> Formulas::in_a_build(const Quantity& quantity) {
  return quantity.is_open && assignments_of(view_, quantity.name).empty() ? of(quantity) : std::nullopt;
}

Formulas::Node& Formulas::add_node(std::string_view address) {
  Node node{.order = nodes_.size(), .lowest_reached = nodes_.size()};
  if (nodes_.size() < most_names_) node.formula = lone_equation_of(view_, address);
  if (node.formula) node.unvisited = node.formula->inputs();
  return nodes_.emplace(address, std::move(node)).first->second;
}

/// Takes the formula from every name that lies on a cycle.
void Formulas::explore(Node& root) {
  std::vector<Node*> path{&root};
  std::vector<Node*> unsettled{&root};
  std::set<const Node*> cyclic;
  while (!path.empty()) {
    Node& node = *path.back();
    if (!node.unvisited.empty()) {
      const std::string& input = node.formula->rule->names[node.unvisited.back()];
      const auto known = nodes_.find(input);
      if (known == nodes_.end()) {
        unsettled.push_back(path.emplace_back(&add_node(input)));
        continue;
      }
      node.unvisited.pop_back();
      if (known->second.is_settled) continue;
      node.lowest_reached = std::min(node.lowest_reached, known->second.lowest_reached);
      cyclic.insert(&node);
      continue;
    }
    path.pop_back();
    while (node.lowest_reached == node.order && !node.is_settled) {
      unsettled.back()->is_settled = true;
      if (cyclic.contains(unsettled.back())) unsettled.back()->formula.reset();
      unsettled.pop_back();
    }
  }
}

}  // namespace opengdd
