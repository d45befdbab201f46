#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/rules.hpp"

namespace opengdd {

/// Says which quantities follow from others. A rule `name == expression` is a formula for that name, unless the name
/// has two such rules or depends on itself. It remembers what it has read, until the package changes.
class Formulas {
 public:
  /// A check passes `most_names`, so that each rule of a long chain does not read all of it. Names past that many count
  /// as having no formula.
  explicit Formulas(const View& view, std::size_t most_names = SIZE_MAX) : view_(view), most_names_(most_names) {}

  const View& view() const { return view_; }

  /// Its pin, or else its formula.
  std::optional<Formula> of(const Quantity& quantity);
  /// The same, only where the file gives a rule no number to read in its place.
  std::optional<Formula> for_lack_of_a_number(const Quantity& quantity);
  /// The same, only where each build computes the number: it is open, and no answer sets it.
  std::optional<Formula> in_a_build(const Quantity& quantity);

 private:
  /// For Tarjan's search for cycles.
  struct Node {
    std::optional<Formula> formula;
    std::vector<std::size_t> unvisited;
    std::size_t order = 0;
    std::size_t lowest_reached = 0;
    bool is_settled = false;
  };

  Node& add_node(std::string_view address);
  void explore(Node& root);

  View view_;
  std::size_t most_names_;
  std::map<std::string, Node, std::less<>> nodes_;
};

}  // namespace opengdd
