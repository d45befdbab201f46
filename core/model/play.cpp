#include "core/model/play.hpp"

#include "core/index/paths.hpp"

namespace opengdd {

Value clocks_of(const View& view) { return Value::of_file(view, kClocksFile); }

const Clock* find_clock(const View& view, std::string_view id) { return view.find(kClock, id); }

RuntimeValue runtime_value_of(const View& view, std::string_view id) {
  RuntimeValue value;
  for (const auto& clock : view.all(kRuntimeValue, id)) {
    if (clock->empty()) {
      ++value.citations;
    } else {
      value.clocks.emplace_back(*clock);
    }
  }
  return value;
}

Ruleset ruleset_of(const View& view, std::string_view id) {
  const auto tags = view.all(kRuleset, id);
  return {tags.size(), std::ranges::any_of(tags, [](const auto& is_initial) { return *is_initial; })};
}

}  // namespace opengdd
