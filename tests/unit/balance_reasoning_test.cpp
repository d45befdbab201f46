#include <doctest/doctest.h>

#include "core/balance/overview.hpp"
#include "core/balance/wording.hpp"
#include "core/index/package.hpp"
#include "core/language/file_types.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// A package with one rule, `it`, over a fixed set of numbers.
class OneRule {
 public:
  explicit OneRule(std::string_view line) {
    constexpr std::string_view kNumbers = R"(
      "values": { "a.x": 4, "a.y": 2, "a.share": 0.75, "a.swing": 3, "a.tenth": 0.1, "a.fixed": 7 },
      "open": { "a.free": 5, "a.unknown": null },
      "ranges": { "a.x": [0, 10], "a.y": [1, 5], "a.share": [0.5, 1], "a.swing": [-4, 9] })";
    package_.set_file("tuning.json", {}, fmt::format(R"({{ {}, "rules": {{ "it": "{}" }} }})", kNumbers, line));
    package_.update();
  }

  std::string answer() { return overview_of(book_).rules.at(0).summary; }
  SafeValues safe_values(std::string_view key) {
    return safe_values_of(book_, quantity(key), followers_moving_with(book_, quantity(key)), Environment::Authored);
  }
  std::string safe(std::string_view key) { return describe_safe_values(safe_values(key)); }
  std::string gauge(std::string_view key) { return draw_gauge(quantity(key), safe_values(key)); }

 private:
  Quantity quantity(std::string_view key) const { return book_.quantity(key).value_or(Quantity()); }

  Package package_{classify_file};
  RuleBook book_{package_};
};

}  // namespace

TEST_CASE("rules that always hold are proved") {
  for (const std::string& line : std::vector<std::string>{
           "a.x + a.y <= 15",
           "a.fixed * a.tenth > 0.7",
           "floor(a.x / 3) <= 3",
           "min(a.x, a.y, 3) <= max(a.share, 3)",
           "a.x / a.y <= 10",
           "a.x - a.x == 0",
           "a.swing * a.swing >= 0",
           "a.x * a.share <= a.x",
           "a.x - a.y < a.x",
           "min(a.x, a.y) <= max(a.y, a.x)",
           "floor(a.swing) <= a.swing",
           "a.x * (10 - a.x) <= 25.5",
           "a.x / (a.x + a.y) < 0.95",
           "floor(a.x) != 2.5 + 10",
           "min(a.free, 3) <= 3",
       }) {
    CAPTURE(line);
    CHECK(OneRule(line).answer().starts_with("Always holds"));
  }
}

TEST_CASE("a witness moves as few numbers as it can, to short decimals") {
  const auto breaks_with = [](std::string_view line, std::string_view choice) {
    const std::string answer = OneRule(line).answer();
    CHECK_MESSAGE(answer.starts_with(fmt::format("Can be broken with {}:", choice)), answer);
  };
  breaks_with("a.x * a.y >= 1", "`a.x` = 0 and `a.y` = 2");
  breaks_with("a.x + a.y < 15", "`a.x` = 10 and `a.y` = 5");
  breaks_with("a.x * (10 - a.x) < 24.75", "`a.x` = 4.5");
  breaks_with("a.x != 7.3", "`a.x` = 7.3");
  breaks_with("min(1, 1 / (a.swing - 1.5)) <= 1", "`a.swing` = 1.5");
  breaks_with("a.free >= 2", "`a.free` = 1.99");
  breaks_with("a.free + a.x > 6", "`a.free` = 5 and `a.x` = 0");
}

TEST_CASE("rounding counts, so what is true of real numbers is not taken as proved") {
  CHECK(OneRule("a.y + a.tenth - a.tenth == a.y").answer().starts_with("Can be broken"));
  CHECK(OneRule("a.free + 1 > a.free").answer().starts_with("Can be broken"));
  CHECK(contains(OneRule("a.free * a.free >= 0").answer(), "too large a number"));
}

TEST_CASE("the noise of rounding is shown only when it is what breaks the rule") {
  CHECK(OneRule("a.fixed * a.tenth > 1").answer() == "Broken now: 7 * 0.1 = 0.7, which is not > 1.");
  CHECK(contains(OneRule("a.fixed * a.tenth <= 0.7").answer(), "= 0.7000000000000001, which is not <= 0.7"));
}

TEST_CASE("a rule that the search cannot settle is called undecided") {
  CHECK(OneRule("a.y + a.y == 2 * a.y").answer().starts_with("Undecided"));
}

TEST_CASE("safe values name what sets each bound") {
  CHECK(OneRule("a.x * 0.3 >= 1").safe("a.x") == "Safe: 3.34 to 10 (3.34 from `it` and 10 from its range).");
  CHECK(OneRule("a.x >= 0").safe("a.x") == "Safe: 0 to 10, its whole range.");
  CHECK(OneRule("a.x > 0").safe("a.x") == "Safe: 0.01 to 10 (0.01 from `it` and 10 from its range).");
  CHECK(OneRule("floor(a.x) == 4").safe("a.x") == "Safe: 4 to 4.99 (4 from `it` and 4.99 from `it`).");
  CHECK(OneRule("a.swing * a.swing >= 4").safe("a.swing").starts_with("Safe: -4 to -2 or 2 to 9 "));
  CHECK(OneRule("a.fixed <= a.x * 1234.5").safe("a.fixed") == "Safe: 4938 or less (4938 from `it`).");
  CHECK(OneRule("a.x >= 11").safe("a.x") == "Safe: no value, until another number changes (see `it`).");
}

TEST_CASE("an open number with no guess has safe values, and leaves its rule out of the others'") {
  OneRule package("a.unknown * a.y >= a.fixed");
  CHECK(package.safe("a.unknown") == "Safe: 3.5 or more (3.5 from `it`).");
  CHECK(contains(package.safe("a.y"), "This leaves out `it`"));
}

TEST_CASE("the gauge shows the range, the safe part and the value") {
  CHECK(OneRule("a.x >= 2").gauge("a.x") == "0 ·····━━━━●━━━━━━━━━━━━━━ 10");
  CHECK(OneRule("a.x >= 6").gauge("a.x") == "0 ·········×····━━━━━━━━━━ 10");
}

}  // namespace opengdd
