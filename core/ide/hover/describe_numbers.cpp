#include "core/ide/hover/describe_numbers.hpp"

#include "core/balance/presets.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/hover/describe_balance.hpp"
#include "core/model/collections.hpp"
#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostNamesInHover = 10;

std::string rule_verdict(const View& view, const Rule& rule, const std::optional<RuleTrial>& trial) {
  if (rule.error) return "cannot be read";
  if (!trial) {
    const RuleInputs inputs = inputs_of(view, rule);
    if (const auto lacking = inputs.fault ? inputs.fault->first : inputs.unavailable) {
      return fmt::format("cannot be checked without `{}`", rule.names[*lacking]);
    }
    for (const Quantity& input : inputs.quantities) {
      if (!input.guess() && !input.decided_in(Environment::Defaults))
        return fmt::format("waits for `{}`, which has no guess", input.name);
    }
    return "cannot be checked";
  }
  std::string verdict = trial->result.holds ? "holds" : "does not hold";
  if (trial->result.fault) verdict = "cannot be computed";
  if (trial->uses_guesses) return verdict + " with the guesses";
  return trial->environment == Environment::Defaults ? verdict + " with the default answers" : verdict;
}

std::string both_sides(const Rule& rule, const RuleResult& result) {
  return fmt::format("{} {} {}", format_number(result.left), symbol_of(rule.comparison), format_number(result.right));
}

void describe_readers(const Design& view, std::string_view number, RichText& text) {
  const auto names = rules_naming(view, number);
  if (!names.empty()) text.paragraph().text("Rules that read it:");
  const auto describe = [&](std::string_view name) {
    const Rule& rule = *find_rule(view, name);
    const auto trial = telling_trial(view, rule);
    text.code(name).text(" ").sentence(rule_verdict(view, rule, trial));
    if (trial && !trial->result.fault) text.text(": ").code(both_sides(rule, trial->result));
  };
  text.items(names, describe, kMostNamesInHover);
}

void describe_citations(const Design& design, const Name& name, RichText& text) {
  const std::size_t count = count_uses(design, name, Use::Prose);
  text.paragraph().text(count == 0 ? "Not cited in any chapter." : fmt::format("Cited {}.", count_of(count, "time")));
}

void describe_assignments(const View& view, std::string_view key, RichText& text) {
  const auto assignments = assignments_of(view, key);
  if (!assignments.empty()) text.paragraph().text("Personalization answers that set it:");
  const auto describe = [&](const Declared<Assignment>& assignment) {
    const std::string number = format_number(assignment->number);
    text.code(assignment->question);
    if (assignment->option.empty()) {
      text.text(fmt::format(": its answer, which is {} by default", number));
    } else {
      text.text(": ")
          .code(assignment->option)
          .text(fmt::format(" sets {}{}", number, assignment->is_default ? " (the default)" : ""));
    }
  };
  text.items(assignments, describe, kMostNamesInHover);
}

std::string kind_of_number(const TuningNumber& number, const std::optional<Range>& range) {
  if (number.is_malformed) return "It does not hold a number at present.";
  if (!number.is_open) {
    return range ? fmt::format("Ranged: the builder may choose any value from {}.", describe_range(*range))
                 : "Decided: every build uses this number.";
  }
  return fmt::format("Open: {} builder finds the value that works{}.",
                     number.number ? "this is only a guess, and the" : "there is no guess yet, and the",
                     range ? ", from " + describe_range(*range) : "");
}

}  // namespace

void describe_key(const Design& design, const names::Key& key, RichText& text) {
  const TuningNumber& number = *find_key(design, key.id);
  text.code(key.id);
  if (number.number) text.text(number.is_open ? " ≈ " : " = ").strong(format_number(*number.number));
  text.paragraph().text(number.is_malformed || !is_always_answered(design, key.id)
                            ? kind_of_number(number, range_of(design, key.id))
                            : "Personalized: in every build an answer sets it.");
  describe_following(design, key.id, text);
  describe_safety(design, key.id, text);
  describe_assignments(design, key.id, text);
  describe_readers(design, key.id, text);
  describe_citations(design, key, text);
}

void describe_field_value(const Design& design, const names::FieldValue& field, RichText& text) {
  const std::string address = address_of(field);
  const std::string_view written = value_of(design, field).place().text();
  const Quantity quantity = quantity_of(design, address).value_or(Quantity());
  text.code(address);
  if (line_end(written, 0) < written.size()) {
    text.block(written);
  } else if (!written.empty()) {
    text.text(quantity.guess() ? " ≈ " : " = ").strong(written);
  }
  if (quantity.is_open)
    text.paragraph().text(quantity.guess() ? "Open: this is only a guess." : "Open: there is no guess yet.");
  if (const auto pinned = quantity.pinned[Environment::Defaults])
    text.text(fmt::format(" A rule pins it to {}.", format_number(*pinned)));
  if (const FieldSpec* spec = spec_of(design, {field.collection, field.field}))
    text.paragraph().text(description_of(design, *spec));
  describe_following(design, address, text);
  describe_safety(design, address, text);
  describe_readers(design, address, text);
  describe_citations(design, field, text);
}

void describe_rule(const Design& design, std::string_view name, RichText& text) {
  const Rule& rule = *find_rule(design, name);
  const auto trial = telling_trial(design, rule);
  text.text("Rule ").code(name).text(" ").sentence(rule_verdict(design, rule, trial)).text(".");
  std::string lines = rule.line;
  if (trial) lines += '\n' + filled_in(rule, {0, rule.line.size()}, trial->numbers);
  if (trial && !trial->result.fault) {
    const std::string results = both_sides(rule, trial->result);
    if (!lines.ends_with('\n' + results)) lines += '\n' + results;
  }
  text.block(lines);
  describe_outlook(design, rule, text);
}

}  // namespace opengdd
