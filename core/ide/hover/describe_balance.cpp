#include "core/ide/hover/describe.hpp"

#include "core/balance/presets.hpp"
#include "core/balance/sampled_limits.hpp"
#include "core/balance/wording.hpp"
#include "core/compute/build.hpp"
#include "core/model/rules.hpp"

namespace opengdd {

void describe_safety(const Design& design, std::string_view name, RichText& text) {
  RuleBook book(design, {}, default_build(design).scenario(), RuleBook::OpenFollowers::Computed);
  auto quantity = book.quantity(name);
  if (!quantity || formula_for(design, name) != nullptr) return;
  SampledLimits limits(book, SampledLimits::Mover::Designer);
  const auto is_result = [](const Criterion& each) { return each.kind == Criterion::Kind::Result; };
  if (!quantity->range && rules_naming(design, name).empty() &&
      (quantity->is_record_field || std::ranges::all_of(limits.criteria_reading(name), is_result)))
    return;
  // A follower's one safe value is what its formula gives.
  if (book.formulas().of(*quantity)) return;
  const SafeValues safe = limits.safe_values_of(*quantity, followers_moving_with(book, *quantity),
                                                quantity->by_default ? Environment::Defaults : Environment::Authored);
  quantity->written = book.build().read(name).number;
  text.paragraph().sentence(describe_safe_values(safe)).block(draw_gauge(*quantity, safe));
}

void describe_outlook(const Design& design, const Rule& rule, RichText& text) {
  if (const auto model = RuleModel::in_a_build(default_build(design).formulas(), rule))
    text.paragraph().sentence(describe_proof(*model, prove_for_all_builds(design, *model)));
}

void describe_following(const Design& design, std::string_view name, RichText& text) {
  RuleBook book(design);
  const auto quantity = book.quantity(name);
  if (!quantity) return;
  if (const auto formula = book.formulas().of(*quantity)) {
    text.paragraph()
        .text("It follows from ")
        .code(formula->expr->span.in(formula->rule->line))
        .text(", by rule ")
        .code(formula->rule_name)
        .text(".");
  }
  std::vector<std::string_view> followers;
  for (const Follower& follower : followers_of(book, {name})) followers.push_back(follower.quantity.name);
  if (followers.empty()) return;
  text.paragraph().sentence(fmt::format("{} {} from it: {}.", count_of(followers.size(), "number"),
                                        followers.size() == 1 ? "follows" : "follow", list_of(followers, "and")));
}

}  // namespace opengdd
