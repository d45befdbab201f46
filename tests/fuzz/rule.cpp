// Any line is either refused at a place in it, or can be worked out and explained.

#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/encoding.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/index_comparison.hpp"

namespace opengdd::testing {
namespace {

void fuzz_rule(const std::string& line, RuleNames style) {
  const Rule rule = parse_rule(line, style);
  for (const RuleMention& mention : rule.mentions) {
    expect(mention.span.in(line) == rule.names.at(mention.name), "a mention spells its name");
  }
  if (rule.error) return expect(is_sound_span(rule.error->span, line), "an error lies in the line");

  std::vector<double> numbers;
  for (const std::string& name : rule.names) numbers.push_back((name.back() % 8) / 4.0);
  const RuleResult result = evaluate(rule, numbers);
  expect(result.fault ? !explain_fault(rule, *result.fault).empty() : !explain_failure(rule, numbers).empty(),
         "a reason");

  const Rule filled = parse_rule(filled_in(rule, {0, line.size()}, numbers), style);
  if (filled.error || !filled.names.empty()) return;  // A number can join the text beside it into a name.
  const RuleResult again = evaluate(filled, {});
  expect(again.left == result.left && again.right == result.right && again.holds == result.holds,
         "the line with its numbers filled in gives the same result");
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) {
  const std::string line = opengdd::decode_text(std::move(bytes)).text;
  for (const auto style : {opengdd::RuleNames::Dotted, opengdd::RuleNames::Bare})
    opengdd::testing::fuzz_rule(line, style);
}
