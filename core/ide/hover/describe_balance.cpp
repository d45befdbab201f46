#include "core/ide/hover/describe_balance.hpp"

#include "core/balance/wording.hpp"
#include "core/model/rules.hpp"

namespace opengdd {

void describe_safety(const Design& design, std::string_view name, RichText& text) {
  RuleBook book(design);
  const auto quantity = book.quantity(name);
  if (!quantity || (!quantity->range && book.rules_reading(name).empty())) return;
  if (pin_of(design, *quantity)) return;
  const SafeValues safe = safe_values_of(book, *quantity);
  text.paragraph().sentence(describe_safe_values(safe)).block(draw_gauge(*quantity, safe));
}

void describe_outlook(const View& view, const Rule& rule, RichText& text) {
  if (const auto model = RuleModel::of(view, rule)) text.paragraph().sentence(describe_proof(*model, prove(*model)));
}

}  // namespace opengdd
