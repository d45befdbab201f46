#include "core/balance/rule_book.hpp"

namespace opengdd {

RuleBook::RuleBook(const Design& design, Cancellation cancellation, Supposition supposition)
    : design_(design),
      cancellation_(std::move(cancellation)),
      supposition_(std::move(supposition)),
      build_(default_build(design).with({.supposed = supposition_.answered.value_or(NumbersByName()),
                                         .rewritten = supposition_.trial,
                                         .is_unanswered = supposition_.answered.has_value()})) {}

void RuleBook::suppose(Quantity& quantity) const {
  if (const auto tried = supposition_.trial.find(quantity.name); tried != supposition_.trial.end())
    quantity.written = tried->second;
  if (supposition_.is_built && quantity.is_open) {
    if (const Reading reading = build_.read(quantity.name); reading.is_computed()) quantity.written = reading.number;
  }
  if (!supposition_.answered) return;
  const auto answer = supposition_.answered->find(quantity.name);
  quantity.by_default = answer == supposition_.answered->end() ? std::nullopt : std::optional(answer->second);
}

std::optional<Quantity> RuleBook::quantity(std::string_view name) const {
  auto found = quantity_of(design_, name);
  if (found) suppose(*found);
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
    suppose(quantity);
    return replaced.contains(quantity.name) ? formulas().of(quantity) : formulas().for_lack_of_a_number(quantity);
  });
  if (model) std::ranges::for_each(model->quantities, [&](Quantity& quantity) { suppose(quantity); });
  return model;
}

}  // namespace opengdd
