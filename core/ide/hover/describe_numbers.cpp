#include "core/ide/hover/describe_numbers.hpp"

#include "core/balance/lookups.hpp"
#include "core/format/collections/schema.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/hover/describe_balance.hpp"
#include "core/index/package.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostListed = 10;

std::string rule_verdict(const View& view, const Rule& rule, const std::optional<RuleTrial>& trial) {
  if (rule.error) return "cannot be read";
  if (!trial) {
    for (const std::string& name : rule.names) {
      const Operand operand = operand_of(view, name);
      if (!operand.fault.empty() || operand.is_unavailable) return fmt::format("cannot be checked without `{}`", name);
      if (!operand.guess && !operand.decided[Environment::Defaults])
        return fmt::format("waits for `{}`, which has no guess", name);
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

void describe_readers(const View& view, std::string_view number, RichText& text) {
  const auto names = rules_naming(view.package(), number);
  if (!names.empty()) text.paragraph().text("Rules that read it:");
  const auto describe = [&](std::string_view name) {
    const Rule& rule = *view.find(kRule, name);
    const auto trial = telling_trial(view, rule);
    text.code(name).text(" ").sentence(rule_verdict(view, rule, trial));
    if (trial && !trial->result.fault) text.text(": ").code(both_sides(rule, trial->result));
  };
  text.items(names, describe, kMostListed);
}

void describe_citations(const Symbol& symbol, RichText& text) {
  const std::size_t count = symbol.use_count(Use::Prose);
  text.paragraph().text(count == 0 ? "Not cited in any chapter." : fmt::format("Cited {}.", count_of(count, "time")));
}

void describe_assignments(const View& view, std::string_view key, RichText& text) {
  const auto assignments = view.all(kAssignment, key);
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
  text.items(assignments, describe, kMostListed);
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

void describe_key(const View& view, const Symbol& key, RichText& text) {
  const TuningNumber& number = *find_key(view, key.name);
  text.code(key.name);
  if (number.number) text.text(number.is_open ? " ≈ " : " = ").strong(format_number(*number.number));
  text.paragraph().text(kind_of_number(number, range_of(view, key.name)));
  describe_safety(view, key.name, text);
  describe_assignments(view, key.name, text);
  describe_readers(view, key.name, text);
  describe_citations(key, text);
}

void describe_field_value(const View& view, const Symbol& field, RichText& text) {
  const std::string address = address_of(kFieldValue, field.name);
  const File& record = *view.contents(record_path(before_last(field.name, '.')));
  const std::string_view written = record.json().root[after_last(field.name, '.')].span.in(record.text());
  const Operand operand = operand_of(view, address);
  text.code(address);
  if (line_end(written, 0) < written.size()) {
    text.block(written);
  } else if (!written.empty()) {
    text.text(operand.guess ? " ≈ " : " = ").strong(written);
  }
  if (operand.is_open)
    text.paragraph().text(operand.guess ? "Open: this is only a guess." : "Open: there is no guess yet.");
  if (const auto pinned = operand.decided[Environment::Defaults]; operand.is_open && pinned) {
    text.text(fmt::format(" A rule pins it to {}.", format_number(*pinned)));
  }
  if (const FieldSpec* spec = find_field(view, owned_name(before(field.name, '.'), after_last(field.name, '.'))))
    text.paragraph().text(spec->description);
  describe_safety(view, address, text);
  describe_readers(view, address, text);
  describe_citations(field, text);
}

void describe_rule(const View& view, const Symbol& rule, RichText& text) {
  const Rule& parsed = *view.find(kRule, rule.name);
  const auto trial = telling_trial(view, parsed);
  text.text("Rule ").code(rule.name).text(" ").sentence(rule_verdict(view, parsed, trial)).text(".");
  std::string lines = parsed.line;
  if (trial) lines += '\n' + filled_in(parsed, {0, parsed.line.size()}, trial->numbers);
  if (trial && !trial->result.fault) {
    const std::string results = both_sides(parsed, trial->result);
    if (!lines.ends_with('\n' + results)) lines += '\n' + results;
  }
  text.block(lines);
  describe_outlook(view, parsed, text);
}

std::optional<RuleTrial> telling_trial(const View& view, const Rule& rule) {
  std::vector<RuleTrial> trials = trials_of(rule, operands_of(view, rule));
  if (trials.empty()) return std::nullopt;
  return std::move(trials.front().result.holds && !trials.back().result.holds ? trials.back() : trials.front());
}

}  // namespace opengdd
