#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/strings.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

std::string rule_fault_of(const std::string& line) { return parse_rule(line).error.value_or(RuleError()).message; }

}  // namespace

TEST_CASE("rules keep the usual precedence, in exact binary arithmetic") {
  for (const char* line : {"1 + 2 * 3 == 7", "(1 + 2) * 3 == 9", "8 - 2 - 1 == 5", "8 / 4 / 2 == 1", "--1 == 1",
                           "floor(-0.5) == -1", "min(3, 1, 2) < max(2)", "0.1 + 0.2 != 0.3", "0.1 * 10 - 1 == 0"}) {
    const Rule rule = parse_rule(line);
    REQUIRE_FALSE(rule.error.has_value());
    CHECK_MESSAGE(evaluate(rule, {}).holds, line);
  }
}

TEST_CASE("a rule's names are listed once, by the longest reading") {
  CHECK_EQ(parse_rule("a.b-c.d - a.e + a.e > 1.5x + 1.5").names, Lines{"a.b-c.d", "a.e", "1.5x"});
  CHECK_EQ(parse_rule("min(low, 2) <= high", RuleNames::Bare).names, Lines{"low", "high"});
  CHECK_EQ(parse_rule("a.b = = c.d").names, Lines{"a.b", "c.d"});
}

TEST_CASE("a faulty rule is marked at its fault") {
  struct Fault {
    std::string_view line, marked, named;
  };
  for (const Fault& fault : std::vector<Fault>{
           {"", "", "empty"},
           {"a.b + 1", "a.b + 1", "compares nothing"},
           {"a.b = 1", "=", "not a comparison"},
           {"1 < a.b < 3", "<", "exactly one comparison"},
           {"a.b > 1 and a.b < 3", "and", "exactly one comparison"},
           {"speed > 1", "speed", "not a key"},
           {"ceil(a.b) > 1", "ceil", "not a function"},
           {"floor(1, 2) > 1", "floor(1, 2)", "exactly one number"},
           {"1 < (2", "(", "never closed"},
           {"1 ≤ 2", "≤", "does not belong"},
           {"1e999 > 1", "1e999", "too large"},
           {"1 <\n2", "\n", "one line"},
       }) {
    INFO(fault.line);
    const auto error = parse_rule(fault.line).error;
    REQUIRE(error.has_value());
    CHECK_EQ(error->span.in(fault.line), fault.marked);
    check_contains(error->message, {fault.named});
  }
}

TEST_CASE("a rule is read to 2,048 tokens and 64 levels") {
  const std::string sum = join(Lines(1023, "1"), "+");
  CHECK_EQ(rule_fault_of(sum + " > -1"), "");
  check_contains(rule_fault_of(sum + " > --1"), {"2048 tokens"});
  const auto nested = [](std::size_t levels) {
    return std::string(levels, '(') + "1" + std::string(levels, ')') + " > 0";
  };
  CHECK_EQ(rule_fault_of(nested(64)), "");
  check_contains(rule_fault_of(nested(65)), {"64 levels"});
}

TEST_CASE("a rule that cannot be worked out names the step") {
  const auto explained = [](std::string_view line) {
    const Rule rule = parse_rule(line);
    const RuleResult result = evaluate(rule, std::vector{2.0});
    return result.fault && !result.holds ? explain_fault(rule, *result.fault) : "";
  };
  CHECK_EQ(explained("1 / (a.b - 2) != 0"), "it divides by `a.b - 2`, which is zero");
  CHECK_EQ(explained("min(1, a.b * 1e308) > 0"), "`a.b * 1e308` gives too large a number");
}

TEST_CASE("a false rule is shown with its numbers") {
  CHECK_EQ(Explanation{"", explain_failure(parse_rule("a.b * c.d >= e.f"), std::vector{8.0, 0.1, 1.0})}.text(),
           "\n  a.b * c.d >= e.f\n  8 * 0.1 = 0.8, which is not >= e.f = 1");
}

}  // namespace opengdd::testing
