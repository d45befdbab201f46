// Random packages with pins, formulas, open numbers, checks and questions. Every surface must give the number and the
// verdict that a plain reading of §5 does.

#include <random>

#include "core/balance/overview.hpp"
#include "core/diff/compare.hpp"
#include "core/export/brief/brief.hpp"
#include "core/export/snapshot.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/ide/inline_values.hpp"
#include "core/table/table.hpp"
#include "core/text/numbers.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kRatHealth = "collections.foes.rat.hp";

/// Every number is whole and positive, so its text is the same everywhere.
class RandomDesign {
 public:
  explicit RandomDesign(unsigned seed) : random_(seed) {
    for (int i = 0; i < 3; ++i) numbers_.push_back({fmt::format("a.v{}", i), Kind::Value, 1 + below(9)});
    numbers_.push_back({"a.guess", Kind::Guess, 1 + below(9)});
    // A formula of decided numbers alone is a pin.
    add_formula(std::string(kRatHealth));
    for (int i = 0; i < 3; ++i) add_formula(fmt::format("a.f{}", i));
    for (auto& options : questions_) {
      for (Setting& option : options) option = {numbers_[index_below(4)].name, 1 + below(9)};
    }
    limited_ = numbers_.back().name;
    limit_ = number_of(limited_, {}) + below(8) - 1;
    check_limit_ = twice_of({}) + below(12) - 2;
  }

  /// Each way to answer, the defaults first.
  static std::vector<TypedPairs> all_answers() {
    return {{}, {{"q0", "o0"}, {"q1", "o0"}}, {{"q0", "o1"}}, {{"q1", "o1"}}, {{"q0", "o1"}, {"q1", "o1"}}};
  }

  Lines names() const {
    Lines names;
    for (const Number& number : numbers_) names.push_back(number.name);
    return names;
  }

  int number_of(const std::string& name, const TypedPairs& answers) const {
    for (std::size_t i = questions_.size(); i-- > 0;) {
      const bool is_second = std::ranges::count(answers, TypedPairs::value_type(fmt::format("q{}", i), "o1")) > 0;
      if (const Setting& set = questions_.at(i).at(is_second ? 1 : 0); set.first == name) return set.second;
    }
    const Number& number = *std::ranges::find(numbers_, name, &Number::name);
    if (number.kind != Kind::Formula) return *number.written;
    return number_of(number.first, answers) * 2 + number_of(number.second, answers);
  }

  int twice_of(const TypedPairs& answers) const { return 2 * number_of(std::string(kRatHealth), answers); }
  bool rule_holds(const TypedPairs& answers) const { return number_of(limited_, answers) <= limit_; }
  bool check_holds(const TypedPairs& answers) const { return twice_of(answers) <= check_limit_; }

  std::string text(int extra_room = 0) const {
    Lines values;
    Lines open;
    Lines ranges;
    Lines rules{fmt::format(R"("limit": "{} <= {}")", limited_, limit_ + extra_room)};
    std::string rat;
    std::string prose = "`collections.foes`";
    for (const Number& number : numbers_) {
      const std::string written = number.written ? std::to_string(*number.written) : "null";
      if (number.name == kRatHealth) rat = written;
      if (number.name != kRatHealth)
        (number.kind == Kind::Value ? values : open).push_back(fmt::format(R"("{}": {})", number.name, written));
      if (number.kind == Kind::Value) ranges.push_back(fmt::format(R"("{}": [1, 9])", number.name));
      if (number.kind == Kind::Formula)
        rules.push_back(
            fmt::format(R"("f{}": "{} == {} * 2 + {}")", rules.size(), number.name, number.first, number.second));
      prose += fmt::format(", `{}`", number.name);
    }
    return fmt::format(R"(
//- tuning.json
{{"values": {{{}}}, "open": {{{}}}, "ranges": {{{}}}, "rules": {{{}}}}}
//- personalization.json
{{"questions": [{}, {}]}}
//- collections/foes/_collection.json
{{"record": {{"hp": {{"type": "integer", "open": true}}}}, "_columns": {{"twice": "hp * 2"}}, "_checks": {{"fair": "twice <= {}"}}}}
//- collections/foes/rat.json
{{"hp": {}}}
//- 02-mechanics.md
{}
)",
                       join(values, ", "), join(open, ", "), join(ranges, ", "), join(rules, ",\n"), question_text(0),
                       question_text(1), check_limit_ + extra_room, rat, prose);
  }

 private:
  enum class Kind : std::uint8_t { Value, Guess, Formula };
  struct Number {
    std::string name;
    Kind kind = Kind::Value;
    std::optional<int> written;
    std::string first;
    std::string second;
  };
  using Setting = std::pair<std::string, int>;

  std::size_t index_below(std::size_t count) { return random_() % count; }
  int below(std::size_t count) { return static_cast<int>(index_below(count)); }

  /// Its guess is absent or stale.
  void add_formula(std::string name) {
    Number number{std::move(name), Kind::Formula};
    if (below(2) == 0) number.written = below(100);
    number.first = numbers_[index_below(numbers_.size())].name;
    number.second = numbers_[index_below(numbers_.size())].name;
    numbers_.push_back(std::move(number));
  }

  std::string question_text(std::size_t index) const {
    Lines options;
    for (const auto& [key, number] : questions_.at(index))
      options.push_back(
          fmt::format(R"({{"id": "o{}", "label": "L", "sets": {{"{}": {}}}}})", options.size(), key, number));
    return fmt::format(R"({{"id": "q{}", "prompt": "P", "type": "choice", "default": "o0", "options": [{}]}})", index,
                       join(options, ", "));
  }

  std::mt19937 random_;
  std::vector<Number> numbers_;
  std::array<std::array<Setting, 2>, 2> questions_;
  std::string limited_;
  int limit_ = 0;
  int check_limit_ = 0;
};

std::string hover_over(const Fixture& fixture, const std::string& path, std::string_view word) {
  const File& file = *fixture.package().file(path);
  return hover_at(fixture.package(), file, file.text().find(word) + word.size() - 1, Markup::Plain).value().text;
}

void check_editor(const RandomDesign& design, const Fixture& fixture) {
  const auto labels = cited_values(fixture.package(), *fixture.package().file("02-mechanics.md"));
  for (const std::string& name : design.names()) {
    const std::string number = std::to_string(design.number_of(name, {}));
    CHECK(is_among(labels.at(name), Lines{number, "≈" + number}));
    const std::string hover = hover_over(fixture, "02-mechanics.md", name);
    CHECK_MESSAGE(split(before(hover, '\n'), ' ').at(2) == number, hover);
  }
  CHECK_EQ(contains(hover_over(fixture, "tuning.json", "\"limit"), "limit holds"), design.rule_holds({}));
  const auto rows = rows_of(fixture.package(), *find_table(View(fixture.package()), "foes"));
  CHECK_EQ(rows.at(0).cells.back().value().number(), design.twice_of({}));
  CHECK_EQ(rows.at(0).in_force(1).number(), design.number_of(std::string(kRatHealth), {}));
  for (const TableRow& row : rows_of(fixture.package(), *find_table(View(fixture.package()), kTuningTable)))
    CHECK_EQ(row.in_force(1).number(), design.number_of(row.id, {}));
}

void check_advice(const RandomDesign& design, const Fixture& fixture) {
  const bool is_advised = contains(fixture.messages(Code::AdviceBuildBreaksRule), "\"limit\"");
  if (design.rule_holds({})) CHECK(!is_advised);
  if (!design.rule_holds({}))
    CHECK((is_advised || contains(fixture.messages(Code::TuningRuleGuessFailed), "\"limit\"")));
  CHECK_EQ(fixture.messages(Code::AdviceRecordCheck).empty(), design.check_holds({}));
  const bool always_holds = std::ranges::all_of(RandomDesign::all_answers(),
                                                [&](const TypedPairs& each) { return design.check_holds(each); });
  CHECK_EQ(contains(fixture.messages(Code::AdviceAnswerBreaksRule), "check \"fair\""),
           design.check_holds({}) && !always_holds);
}

void check_commands(const RandomDesign& design, const Design& package, const TypedPairs& answers) {
  const Snapshot snapshot = resolve_snapshot(package, {answers, {}});
  CHECK_EQ(snapshot.errors.empty(), design.rule_holds(answers));
  for (const std::string& name : design.names()) CHECK_EQ(snapshot.values.at(name), design.number_of(name, answers));

  RuleBook book(package, {}, {answers}, RuleBook::OpenFollowers::Computed);
  const Overview overview = overview_of(book);
  for (const NumberOverview& number : overview.numbers)
    CHECK_EQ(number.in_force.number.value(), design.number_of(std::string(number.quantity.name), answers));
  for (const RuleOverview& rule : overview.rules)
    CHECK_EQ(rule.state == RuleState::Holds, rule.name != "limit" || design.rule_holds(answers));
  CHECK_EQ(overview.checks.at(0).is_sound(), design.check_holds(answers));

  std::string warnings;
  const Brief brief = brief_of(package, answers).value();
  for (const BriefWarning& warning : brief.warnings) warnings += warning.message;
  CHECK_EQ(contains(warnings, "The rule `"), !design.rule_holds(answers));
  CHECK_EQ(contains(warnings, "The check `fair`"), !design.check_holds(answers));
}

void check_diff(const RandomDesign& design, const Fixture& fixture) {
  const Fixture lenient(design.text(1000));
  Lines newly_false;
  for (const Difference& each : compare_everything(lenient.package(), fixture.package())) {
    if (each.kind == Difference::Kind::NewlyFalse && each.preset.empty()) newly_false.push_back(each.name.text);
  }
  CHECK_EQ(is_among("limit", newly_false), !design.rule_holds({}));
  CHECK_EQ(is_among("foes._checks.fair", newly_false), !design.check_holds({}));
}

}  // namespace

TEST_CASE("every surface gives the same number and the same verdict") {
  for (unsigned seed = 0; seed < number_from_environment("OPENGDD_BALANCE_SEEDS", 40); ++seed) {
    const RandomDesign design(seed);
    INFO(design.text());
    const Fixture fixture(design.text());
    REQUIRE_EQ(fixture.findings(Severity::Error), Lines{});
    check_editor(design, fixture);
    check_advice(design, fixture);
    for (const TypedPairs& answers : RandomDesign::all_answers()) check_commands(design, fixture.package(), answers);
    check_diff(design, fixture);
  }
}

}  // namespace opengdd::testing
