#include <nlohmann/json.hpp>

#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

Fixture with_pasted(const std::string& code) {
  return Fixture("//- tuning.json\n{\"values\": {\"day.bell_seconds\": 30,\n$0" + code + "\n}}\n");
}

std::optional<Action> offer_for_constants(const Fixture& fixture) {
  for (const Action& action : fixture.actions()) {
    if (action.title.starts_with("Turn the pasted constants")) return action;
  }
  return std::nullopt;
}

/// The entries that differ from those before the paste.
std::string entries_from(const std::string& code) {
  Fixture fixture = with_pasted(code);
  const auto offer = offer_for_constants(fixture);
  if (!offer) return "(not offered)";
  fixture.apply(offer->change);
  nlohmann::json values = nlohmann::json::parse(fixture.files().at("tuning.json"))["values"];
  if (values.at("day.bell_seconds") == 30) values.erase("day.bell_seconds");
  return values.dump();
}

}  // namespace

TEST_CASE("pasted constants become keys, in each language's spelling") {
  for (const char* code :
       {"DAY_BELLS = 16,", "DAY_BELLS = 16  # a day", "#define DAY_BELLS 16", "public const int DayBells = 16;",
        "constexpr float kDayBells = 16.f; // 16 a day", "@export var day_bells: int = 16", "var dayBells := 16",
        "DAY_BELLS = 16 // 16 a day", "export const TUNING = {\r\n  day: { bells: 16 },\r\n};",
        "-- Ours\nlocal half = 8\nTUNING = {\n  DAY_BELLS = half * 2,\n}\nreturn TUNING"}) {
    CAPTURE(code);
    CHECK_EQ(entries_from(code), R"({"day.bells":16})");
  }
}

TEST_CASE("a pasted constant can read earlier ones and keys, and updates the key that has its name") {
  CHECK_EQ(entries_from("DAY_BELLS = 16, DAY_SECONDS = DAY_BELLS*DAY_BELL_SECONDS, speed = math.floor(0.1+2)"),
           R"({"day.bells":16,"day.seconds":480,"game.speed":2})");
  CHECK_EQ(entries_from("DAY_BELL_SECONDS = 32"), R"({"day.bell_seconds":32})");
}

TEST_CASE("a constant that cannot be computed for certain keeps its text") {
  CHECK_EQ(entries_from("A_B = 7 // 2\nA_C = A_B // TWO\nint A_D = 7 / 2;\nA_E = other + 1\nA_F = \"Bob\""),
           R"({"a.b":"7 // 2","a.c":"A_B // TWO","a.d":"7 / 2","a.e":"other + 1","a.f":"Bob"})");
  CHECK_EQ(entries_from("int A_B = 7 / 2 * 2;\nint A_C = 8 / 2 * 3;\nint A_D = floor(7 / 2);"),
           R"({"a.b":"7 / 2 * 2","a.c":12,"a.d":3})");
  for (const char* code : {"A_B = 1,440", "A_B = 1 +\n2", "A_B = 1\nA_B += 2"}) {
    CAPTURE(code);
    CHECK_EQ(entries_from(code), "(not offered)");
  }
}

TEST_CASE("converting constants is the default only when it drops nothing") {
  CHECK(offer_for_constants(with_pasted("A_B = 2,")).value().safety == FixSafety::Safe);
  CHECK(offer_for_constants(with_pasted("A_B = 2, -- why")).value().safety == FixSafety::Unsafe);
  CHECK(offer_for_constants(with_pasted("A_B = 2 * 3,")).value().safety == FixSafety::Safe);
  CHECK(offer_for_constants(with_pasted("A_B = 2, A_B = A_B * 3,")).value().safety == FixSafety::Unsafe);
}

TEST_CASE("pasted constants keep their arithmetic as formulas, which a second paste rewrites") {
  Fixture fixture = with_pasted(
      "local bells = 16\nlocal share = 1/3\nTUNING = {\nDAY_BELLS = bells,\nDAY_SECONDS = bells*DAY_BELL_SECONDS,\n"
      "DUSK_SECONDS = math.max(-1, -(DAY_SECONDS - 1) * -share),\n}");
  fixture.apply(offer_for_constants(fixture).value().change);
  const std::string formulas =
      "\n## Derived numbers\n\n```formulas\ngame.share = 1 / 3\nday.seconds = day.bells * day.bell_seconds\n"
      "dusk.seconds = max(-1, -(day.seconds - 1) * -game.share)\n```\n";
  CHECK_EQ(fixture.files().at("02-mechanics.md"), formulas);
  CHECK_EQ(fixture.messages(Code::AdviceLineInvalid), "");
  check_contains(fixture.files().at("tuning.json"), {R"("dusk.seconds": 159.666666666667)"});

  Fixture again(
      "//- 02-mechanics.md\n" + formulas +
      "//- tuning.json\n{\"values\": {\"day.bells\": 16, \"day.seconds\": 480,\n$0DAY_SECONDS = DAY_BELLS * 20\n}}\n");
  again.apply(offer_for_constants(again).value().change);
  check_contains(again.files().at("02-mechanics.md"), {"1 / 3\nday.seconds = day.bells * 20\ndusk"});
}

}  // namespace opengdd::testing
