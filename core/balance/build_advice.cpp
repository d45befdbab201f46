#include "core/balance/build_advice.hpp"

#include <map>
#include <utility>

#include "core/compute/build.hpp"
#include "core/index/paths.hpp"
#include "core/model/formulas.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/model/rules.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

bool may_be_computed(const View& view, std::string_view name) {
  const auto quantity = quantity_of(view, name);
  return quantity && quantity->is_open && (lone_equation_of(view, name) || formula_for(view, name) != nullptr);
}

}  // namespace

void advise_on_computed_numbers(Check& check) {
  const auto entry = own_rule(check);
  const auto is_computed = [&](const std::string& name) { return may_be_computed(check, name); };
  if (!entry || entry->rule->error || std::ranges::none_of(entry->rule->names, is_computed)) return;
  const Design design(check.all_data());
  const Build& build = default_build(design);
  const std::size_t earlier = build.steps();
  const Judgement judgement = build.judge(entry->name);
  check.spend(build.steps() - earlier);
  // A number that cannot be computed is told at its own formula.
  const bool is_consequence = judgement.lack && !judgement.lack->name.empty();
  if (!judgement.fails() || is_consequence || !is_readable(design, kTuningFile)) return;
  if (!judgement.lack && is_reported_false(design, *entry->rule, judgement.numbers)) return;
  check
      .report(Code::AdviceBuildBreaksRule, entry->line_place.span,
              "Rule \"{}\" fails once a build has computed its open numbers{}, so `export` refuses: {}.",
              shortened(entry->name), judgement.rests_on_guess ? " from the guesses" : "", judgement.reason())
      .with_data("rule", std::string(entry->name));
}

}  // namespace opengdd
