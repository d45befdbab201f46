#include "core/ide/hover/describe.hpp"

#include "core/balance/presets.hpp"
#include "core/compute/judgements.hpp"
#include "core/ide/formulas/describe.hpp"
#include "core/model/collections.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
#include "core/text/range.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostNamesInHover = 10;

std::string in_full(double number) { return format_readable(number, Digits::Full); }

bool reads_an_answer(const Build& build, const Rule& rule) {
  return std::ranges::any_of(rule.names, [&](const std::string& name) {
    const Reading reading = build.read(name);
    return reading.origin == Reading::Origin::Answer && reading.number != find_key(build.view(), name)->number;
  });
}

std::string rule_verdict(const Build& build, const Rule& rule, const Judgement& judgement) {
  if (rule.error) return "cannot be read";
  if (judgement.state == Judgement::State::Invalid)
    return fmt::format("cannot be checked without `{}`", judgement.lack->name);
  if (judgement.state == Judgement::State::Waits)
    return fmt::format("waits for `{}`, which has no guess", judgement.lack->name);
  std::string verdict = judgement.holds() ? "holds" : "does not hold";
  if (judgement.lack) verdict = "fails";
  if (judgement.rests_on_guess) return verdict + " with the guesses";
  if (judgement.is_before_answers) return verdict + " with the numbers as written";
  if (!reads_an_answer(build, rule)) return verdict;
  return verdict + (build.scenario().answers.empty() ? " with the default answers" : " with the chosen answers");
}

void describe_readers(const Design& design, std::string_view number, RichText& text) {
  const auto names = rules_naming(design, number);
  if (!names.empty()) text.paragraph().text("Rules that read it:");
  const auto describe = [&](std::string_view name) {
    const Rule& rule = *find_rule(design, name);
    const Judgement judgement = telling_judgement(default_build(design), name);
    text.code(name).text(" ").sentence(rule_verdict(default_build(design), rule, judgement));
    if (!judgement.lack) text.text(": ").code(both_sides(rule.comparison, judgement.result, Digits::Full));
  };
  text.items(names, describe, kMostNamesInHover);
}

/// After the name.
void describe_reading(const Reading& reading, RichText& text) {
  if (reading.number) text.text(reading.rests_on_guess ? " ≈ " : " = ").strong(in_full(*reading.number));
}

std::string computed_number_words(const Reading& reading) {
  const bool is_pin = reading.origin == Reading::Origin::Pin;
  if (reading.number) {
    return is_pin ? fmt::format("Open: a rule pins it to {}.", in_full(*reading.number))
                  : "Open: each build computes it, after the answers.";
  }
  return fmt::format("Open: each build computes it, which cannot be done at present, since {}.", reading.lack->reason);
}

void describe_citations(const Design& design, const Name& name, RichText& text) {
  const std::size_t count = count_uses(design, name, Use::Prose);
  text.paragraph().text(count == 0 ? "Not cited in any chapter." : fmt::format("Cited {}.", count_of(count, "time")));
}

void describe_assignments(const View& view, std::string_view key, RichText& text) {
  const auto assignments = assignments_of(view, key);
  if (!assignments.empty()) text.paragraph().text("Personalization answers that set it:");
  const auto describe = [&](const Declared<Assignment>& assignment) {
    const std::string number = in_full(assignment->number);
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
  const Reading reading = default_build(design).read(key.id);
  const FormulaLine* figure = formula_for(design, key.id);
  describe_reading(reading, text.code(key.id));
  if (reading.origin == Reading::Origin::Answer && number.number && number.number != reading.number) {
    const bool is_chosen = std::ranges::any_of(default_build(design).scenario().answers,
                                               [&](const auto& answer) { return answer.first == reading.source; });
    text.text(
        fmt::format(" by the {} answer, in place of {}", is_chosen ? "chosen" : "default", in_full(*number.number)));
  }
  text.paragraph();
  if (!number.is_malformed && is_always_answered(design, key.id)) {
    text.text("Personalized: in every build an answer sets it.");
  } else if (reading.is_computed()) {
    text.sentence(computed_number_words(reading));
  } else if (figure != nullptr) {
    text.text("Stored: it holds the result of its formula.");
  } else {
    text.text(kind_of_number(number, range_of(design, key.id)));
  }
  if (figure != nullptr) describe_formula(design, *figure, text);
  describe_following(design, key.id, text);
  describe_safety(design, key.id, text);
  describe_assignments(design, key.id, text);
  describe_readers(design, key.id, text);
  describe_formulas_reading(design, key, text);
  describe_citations(design, key, text);
}

void describe_field_value(const Design& design, const names::FieldValue& field, RichText& text) {
  const std::string address = address_of(field);
  const std::string_view written = value_of(design, field).place().text();
  const Reading reading = default_build(design).read(address);
  text.code(address);
  if (reading.number || reading.is_computed()) {
    describe_reading(reading, text);
  } else if (line_end(written, 0) < written.size()) {
    text.block(written);
  } else if (!written.empty()) {
    text.text(" = ").strong(written);
  }
  if (reading.is_computed()) text.paragraph().sentence(computed_number_words(reading));
  if (reading.origin == Reading::Origin::Guess)
    text.paragraph().text(reading.number ? "Open: this is only a guess." : "Open: there is no guess yet.");
  if (const FieldSpec* spec = spec_of(design, {field.collection, field.field}))
    text.paragraph().text(description_of(design, *spec));
  if (const FormulaLine* column = formula_for(design, address)) {
    const Record record{field.collection, field.record,
                        value_of(design, names::Record{field.collection, field.record})};
    describe_formula(design, *column, text, &record);
  }
  describe_following(design, address, text);
  describe_safety(design, address, text);
  describe_readers(design, address, text);
  describe_citations(design, field, text);
}

void describe_rule(const Design& design, std::string_view name, RichText& text) {
  const Rule& rule = *find_rule(design, name);
  const Build& build = default_build(design);
  const Judgement judgement = telling_judgement(build, name);
  text.text("Rule ").code(name).text(" ").sentence(rule_verdict(build, rule, judgement));
  if (judgement.fails() && judgement.lack) text.text(": ").sentence(judgement.reason());
  text.text(".");
  std::string lines = rule.line;
  if (!judgement.lack) {
    lines += '\n' + filled_in(rule, {0, rule.line.size()}, judgement.numbers);
    const std::string results = both_sides(rule.comparison, judgement.result, Digits::Full);
    if (!lines.ends_with('\n' + results)) lines += '\n' + results;
  }
  text.block(lines);
  describe_outlook(design, rule, text);
}

}  // namespace opengdd
