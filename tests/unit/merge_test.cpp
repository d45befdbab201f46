#include "core/merge/markers.hpp"
#include "core/syntax/json_rewrite.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"
#include "core/text/text_buffer.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr std::string_view kRoomSchema =
    R"({"record": {"doors": {"type": "link", "many": true}, "steps": {"type": "list"},
    "drops": {"type": "list", "of": {"item": {"type": "link"}, "weight": {"type": "integer"}}}}})";

std::string merged_json(std::string_view base, std::string_view ours, std::string_view theirs) {
  return merged_text(ours, merge_json({base, ours, theirs, kRoomSchema}).value());
}

/// The merged list of a room, or "conflict".
std::string merged_list(std::string_view field, std::string_view base, std::string_view ours, std::string_view theirs) {
  const auto room = [&](std::string_view list) { return fmt::format(R"({{"{}": {}}})", field, list); };
  const std::string text = merged_json(room(base), room(ours), room(theirs));
  return contains(text, "<<<") ? "conflict" : std::string(parse_json(text).root[field].span.in(text));
}

/// Makes three versions of a record, in which each number that a side wrote occurs nowhere else.
class RandomVersions {
 public:
  explicit RandomVersions(unsigned seed) : choices_(Choices::seeded(seed, 2000)) {}

  JsonValue value(int depth) {
    const std::size_t kind = depth == 0 ? 3 : choices_.below(depth < 3 ? 5 : 1);
    if (kind == 0) return {.type = JsonType::Number, .number = ++last_number_};
    JsonValue parent{.type = kind < 3 ? JsonType::Array : JsonType::Object};
    for (std::size_t count = choices_.below(5); count > 0; --count) add_child(parent, depth, kind == 1);
    return parent;
  }

  JsonValue edited(JsonValue root) {
    for (std::size_t count = choices_.below(5); count > 0; --count) edit(root, 0);
    return root;
  }

  std::string text(const JsonValue& root) {
    return write_json(root, {.levels = choices_.below(5), .is_spaced = true}) + '\n';
  }
  bool chance() { return choices_.below(2) == 0; }

 private:
  void add_child(JsonValue& parent, int depth, bool has_id) {
    JsonValue child = value(depth + 1);
    const std::string name(1, static_cast<char>('a' + choices_.below(6)));
    child.key = "value";
    if (has_id)
      child = {.type = JsonType::Object, .children = {{.type = JsonType::String, .string = name, .key = "id"}, child}};
    child.key = parent.is_object() ? name : "";
    const auto place = static_cast<std::ptrdiff_t>(choices_.below(parent.children.size() + 1));
    if (!parent[name].exists()) parent.children.insert(parent.children.begin() + place, std::move(child));
  }

  void edit(JsonValue& parent, int depth) {
    std::vector<JsonValue>& children = parent.children;
    const std::size_t kind = children.empty() ? 0 : choices_.below(8);
    if (kind == 0)
      return add_child(parent, depth, parent.is_array() && !children.empty() && children[0]["id"].exists());
    const auto child = children.begin() + static_cast<std::ptrdiff_t>(choices_.below(children.size()));
    if (kind == 1) {
      children.erase(child);
    } else if (kind == 2) {
      std::iter_swap(child, children.begin());
    } else if (child->is_number()) {
      child->number = ++last_number_;
    } else if (!child->is_string()) {
      edit(*child, depth + 1);
    }
  }

  Choices choices_;
  double last_number_ = 0;
};

void add_numbers_in(const JsonValue& value, std::multiset<double>& numbers) {
  if (value.is_number()) numbers.insert(value.number);
  for (const JsonValue& child : value.children) add_numbers_in(child, numbers);
}

std::multiset<double> numbers_in_json(const std::string& text) {
  const JsonDocument document = parse_json(text);
  REQUIRE_FALSE(document.error.has_value());
  REQUIRE(document.repeated_keys.empty());
  std::multiset<double> numbers;
  add_numbers_in(document.root, numbers);
  return numbers;
}

}  // namespace

TEST_CASE("a merge takes their keys as they wrote them, into our layout") {
  CHECK_EQ(merged_json(
               R"({"a": 1, "b": 2, "c": 3, "d": 4, "r": [1, 5]})",
               "{\r\n\t\"a\": 0.60,\r\n\t\"b\": 2,\r\n\r\n\t\"c\": 3,\r\n\t\"d\": 4,\r\n\t\"r\": [ 1, 5 "
               "],\r\n\t\"mine\": 7\r\n}",
               "{\"a\": 1, \"new\": 1.50, \"c\": 3e1, \"d\": 4, \"r\": [1, 5.0], \"theirs\": {\n  \"x\": [1, 2]\n}}"),
           "{\r\n\t\"a\": 0.60,\r\n\t\"new\": 1.50,\r\n\r\n\t\"c\": 3e1,\r\n\t\"d\": 4,\r\n\t\"r\": [ 1, 5.0 "
           "],\r\n\t\"mine\": 7,\r\n"
           "\t\"theirs\": {\r\n\t\t\"x\": [1, 2]\r\n\t}\r\n}");
  CHECK_EQ(merged_json("", R"({"a": 1, "b": 2})", R"({"b": 2, "c": 3})"), R"({"a": 1, "b": 2, "c": 3})");
}

TEST_CASE("a conflict is marked on its key alone") {
  CHECK_EQ(merged_json(R"({"a": 1, "b": 2, "c": 3, "d": 4})",
                       "{\n  \"a\": 5,\n  \"b\": 2,\n  \"c\": 9,\n  \"d\": 4\n}\n", R"({"a": 6, "b": 7, "d": 4})"),
           "{\n<<<<<<< ours\n  \"a\": 5,\n=======\n  \"a\": 6,\n>>>>>>> theirs\n  \"b\": 7,\n"
           "<<<<<<< ours\n  \"c\": 9,\n=======\n>>>>>>> theirs\n  \"d\": 4\n}\n");
}

TEST_CASE("entries that count up merge by their number") {
  CHECK_EQ(merged_list("steps", R"([{"level": 1, "hp": 5}, {"level": 2, "hp": 6}])",
                       R"([{"level": 1, "hp": 5}, {"level": 2, "hp": 7}])",
                       R"([{"level": 1, "hp": 5}, {"level": 2, "hp": 6}, {"level": 3, "hp": 9}])"),
           R"([{"level": 1, "hp": 5}, {"level": 2, "hp": 7}, {"level": 3, "hp": 9}])");
}

TEST_CASE("links merge as sets, entries by their link, and other lists in order") {
  CHECK_EQ(merged_list("doors", R"(["a", "b"])", R"(["b", "c", "e"])", R"(["a", "b", "d", "e"])"),
           R"(["b", "c", "d", "e"])");
  CHECK_EQ(merged_list("doors", R"(["b", "a"])", R"(["b", "a", "c"])", R"(["a", "b"])"), R"(["a", "c", "b"])");
  CHECK_EQ(merged_list("doors", R"(["a"])", R"(["b"])", R"(["c"])"), R"(["b", "c"])");
  CHECK_EQ(merged_list("steps", R"(["a"])", R"(["a", "b"])", R"(["a", "c"])"), "conflict");
  CHECK_EQ(merged_list("steps", R"(["a", "b"])", R"(["z", "a", "b"])", R"(["a", "b", "c"])"),
           R"(["z", "a", "b", "c"])");
  CHECK_EQ(merged_list("steps", R"(["..", "#."])", R"(["x.", "#."])", R"(["..", "##"])"), R"(["x.", "##"])");
  CHECK_EQ(merged_list("steps", "[1, 2, 3, 4]", "[2, 3, 4, 5]", "[1, 2, 9, 4]"), "conflict");
  CHECK_EQ(merged_list("drops", R"([{"item": "a", "weight": 1}, {"item": "b", "weight": 1}])",
                       R"([{"item": "b", "weight": 1}, {"item": "a", "weight": 1}])",
                       R"([{"item": "a", "weight": 5}, {"item": "b", "weight": 1}])"),
           R"([{"item": "b", "weight": 1}, {"item": "a", "weight": 5}])");
}

TEST_CASE("a version that does not parse, or repeats a key, is not merged") {
  CHECK_FALSE(merge_json({"{}", R"({"a": 1,})", "{}"}).has_value());
  CHECK_FALSE(merge_json({"{}", "{}", R"({"a": 1, "a": 2})"}).has_value());
}

TEST_CASE("a merge loses nothing that a side wrote, and each choice among its conflicts is valid JSON") {
  std::size_t conflicted = 0;
  const unsigned seeds = number_from_environment("OPENGDD_MERGE_SEEDS", 1500);
  for (unsigned seed = 0; seed < seeds; ++seed) {
    RandomVersions random(seed);
    const JsonValue original = random.value(0);
    const std::string base = random.text(original);
    const std::string ours = random.text(random.edited(original));
    const std::string theirs = random.text(random.edited(original));
    const JsonMerge merge = merge_json({base, ours, theirs}).value();
    const std::string text = merged_text(ours, merge);
    INFO(base, ours, theirs, text);
    const ConflictSides sides = sides_of_conflicts(text).value_or(ConflictSides{{}, text, text});
    REQUIRE_EQ(merge.conflicts.empty(), sides.ours == sides.theirs);
    conflicted += merge.conflicts.empty() ? 0U : 1U;

    const std::multiset<double> old = numbers_in_json(base);
    const std::array written{numbers_in_json(ours), numbers_in_json(theirs)};
    const std::array kept{numbers_in_json(sides.ours), numbers_in_json(sides.theirs)};
    for (const std::size_t side : {0U, 1U}) {
      for (const double number : written.at(side)) {
        if (!old.contains(number) || written.at(1 - side).contains(number)) REQUIRE_EQ(kept.at(side).count(number), 1);
      }
      // What a side removed or replaced does not come back.
      for (const double number : old) REQUIRE((written.at(side).contains(number) || !kept.at(side).contains(number)));
    }

    std::vector<TextEdit> chosen = merge.clean;
    for (const JsonMerge::Conflict& conflict : merge.conflicts) {
      if (random.chance()) chosen.push_back(conflict.edit);
    }
    numbers_in_json(apply_edits(ours, chosen));
    REQUIRE_EQ(merged_text(ours, merge_json({base, ours, random.text(original)}).value()), ours);
    REQUIRE(is_same_json(parse_json(merged_text(base, merge_json({base, base, theirs}).value())).root,
                         parse_json(theirs).root));
  }
  CHECK(conflicted > seeds / 20);
  CHECK(conflicted < seeds / 2);
}

TEST_CASE("a file with conflict markers offers the merge, and without a base it does not guess") {
  const auto tuning = [](std::string_view base) {
    return fmt::format(
        "//- tuning.json\n$0{{\"values\": {{\n<<<<<<< HEAD\n  \"a.b\": 5,\n  \"a.c\": 2\n{}=======\n  \"a.b\": 1,\n  "
        "\"a.c\": 7,\n"
        "  \"a.d\": 3\n>>>>>>> other\n}}}}\n",
        base);
  };
  Fixture with_base(tuning("||||||| base\n  \"a.b\": 1,\n  \"a.c\": 2\n"));
  REQUIRE_EQ(with_base.action_titles().front(), "Merge both sides by key");
  with_base.apply(with_base.actions().front().change);
  CHECK_EQ(with_base.files().at("tuning.json"), "{\"values\": {\n  \"a.b\": 5,\n  \"a.c\": 7,\n  \"a.d\": 3\n}}\n");
  CHECK_EQ(Fixture(tuning("")).action_titles(),
           Lines{"Merge by key, keeping what only one side has, even if the other deleted it (leaves 2 conflicts)",
                 "Merge what both sides agree on (leaves 3 conflicts)"});
}

}  // namespace opengdd::testing
