#include "core/balance/rule_book.hpp"

#include <set>

#include "core/model/rules.hpp"

namespace opengdd {

void RuleBook::apply_trial(Quantity& quantity) const {
  if (const auto tried = trial_.find(quantity.name); tried != trial_.end()) quantity.written = tried->second;
}

std::optional<Quantity> RuleBook::quantity(std::string_view name) const {
  auto found = quantity_of(design_, name);
  if (found) apply_trial(*found);
  return found;
}

const RuleModel* RuleBook::model(std::string_view rule) {
  cancellation_.poll();
  const Rule* written = find_rule(design_, rule);
  if (written == nullptr) return nullptr;
  const auto [entry, is_new] = models_.try_emplace(written);
  std::optional<RuleModel>& model = entry->second;
  if (is_new) model = RuleModel::of(design_, *written);
  if (!model) return nullptr;
  if (is_new) {
    for (Quantity& quantity : model->quantities) apply_trial(quantity);
  }
  return &*model;
}

std::vector<std::string_view> RuleBook::rules_reading(std::string_view name) const {
  const std::vector<std::string_view> direct = rules_naming(design_, name);
  std::set<std::string_view> pinned_fields;
  for (const std::string_view rule : direct) {
    for (const std::string& other : find_rule(design_, rule)->names) {
      const auto field = quantity_of(design_, other);
      const auto pin = field ? pin_of(design_, *field) : std::nullopt;
      if (pin && pin->rule_name == rule) pinned_fields.insert(other);
    }
  }
  std::set<std::string_view> rules(direct.begin(), direct.end());
  for (const std::string_view field : pinned_fields) {
    for (const std::string_view rule : rules_naming(design_, field)) rules.insert(rule);
  }
  return {rules.begin(), rules.end()};
}

}  // namespace opengdd
