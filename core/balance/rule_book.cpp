#include "core/balance/rule_book.hpp"

namespace opengdd {

RuleBook::RuleBook(const Design& design, Cancellation cancellation, Scenario scenario, OpenFollowers open_followers)
    : design_(design),
      cancellation_(std::move(cancellation)),
      open_followers_(open_followers),
      build_(default_build(design).with(std::move(scenario))) {}

void RuleBook::apply_scenario(Quantity& quantity) const {
  const Scenario& scenario = build_.scenario();
  if (const auto rewritten = scenario.rewritten.find(quantity.name); rewritten != scenario.rewritten.end())
    quantity.written = rewritten->second;
  const bool may_be_computed = open_followers_ == OpenFollowers::Computed && quantity.is_open;
  if (!may_be_computed && scenario.answers.empty() && scenario.supposed.empty()) return;
  const Reading reading = build_.read(quantity.name);
  if (may_be_computed && reading.is_computed()) quantity.written = reading.number;
  const bool is_answered = reading.origin == Reading::Origin::Answer || reading.origin == Reading::Origin::Supposed;
  quantity.by_default = is_answered ? reading.number : std::nullopt;
}

std::optional<Quantity> RuleBook::quantity(std::string_view name) const {
  auto found = quantity_of(design_, name);
  if (found) apply_scenario(*found);
  return found;
}

const RuleModel* RuleBook::model(std::string_view rule) {
  cancellation_.poll();
  const auto [entry, is_new] = models_.try_emplace(find_rule(design_, rule));
  if (is_new) entry->second = model(rule, {});
  return entry->second ? &*entry->second : nullptr;
}

std::optional<RuleModel> RuleBook::model(std::string_view rule, const std::set<std::string_view>& replaced,
                                         std::string_view kept) {
  cancellation_.poll();
  const Rule* written = find_rule(design_, rule);
  if (written == nullptr) return std::nullopt;
  auto model = RuleModel::of(design_, *written, [&](Quantity quantity) -> std::optional<Formula> {
    if (quantity.name == kept) return std::nullopt;
    apply_scenario(quantity);
    return replaced.contains(quantity.name) ? formulas().of(quantity) : formulas().for_lack_of_a_number(quantity);
  });
  if (model) std::ranges::for_each(model->quantities, [&](Quantity& quantity) { apply_scenario(quantity); });
  return model;
}

}  // namespace opengdd
