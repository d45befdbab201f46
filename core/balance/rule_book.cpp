#include "core/balance/rule_book.hpp"

#include <algorithm>
#include <set>

#include "core/balance/lookups.hpp"
#include "core/index/package.hpp"

namespace opengdd {
namespace {

bool is_pinned_by(const View& view, std::string_view name, std::string_view rule) {
  const auto field = field_named_by(name);
  return field && std::ranges::any_of(pins_of(view, *field), [&](const auto& pin) { return pin->rule == rule; });
}

}  // namespace

void RuleBook::apply_trial(Quantity& quantity) const {
  if (const auto tried = trial_.find(quantity.name); tried != trial_.end()) quantity.written = tried->second;
}

std::optional<Quantity> RuleBook::quantity(std::string_view name) const {
  auto found = quantity_of(view_, name);
  if (found) apply_trial(*found);
  return found;
}

const RuleModel* RuleBook::model(std::string_view rule) {
  cancellation_.poll();
  const Rule* written = view_.find(kRule, rule);
  if (written == nullptr) return nullptr;
  const auto [entry, is_new] = models_.try_emplace(written);
  std::optional<RuleModel>& model = entry->second;
  if (is_new) model = RuleModel::of(view_, *written);
  if (!model) return nullptr;
  if (is_new) {
    for (Quantity& quantity : model->quantities) apply_trial(quantity);
  }
  return &*model;
}

std::vector<std::string_view> RuleBook::rules_reading(std::string_view name) const {
  const std::vector<std::string_view> direct = rules_naming(view_.package(), name);
  std::set<std::string_view> pinned_fields;
  for (const std::string_view rule : direct) {
    for (const std::string& other : view_.find(kRule, rule)->names) {
      if (is_pinned_by(view_, other, rule)) pinned_fields.insert(other);
    }
  }
  std::set<std::string_view> rules(direct.begin(), direct.end());
  for (const std::string_view field : pinned_fields) {
    for (const std::string_view rule : rules_naming(view_.package(), field)) rules.insert(rule);
  }
  return {rules.begin(), rules.end()};
}

}  // namespace opengdd
