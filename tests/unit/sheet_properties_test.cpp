#include <array>

#include "core/model/collections.hpp"
#include "core/sheet/csv.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet_text.hpp"
#include "core/syntax/json_edit.hpp"
#include "core/syntax/json_writer.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

constexpr auto kAwkwardTexts =
    std::to_array<std::string_view>({"Rat", "=1+1",   "-2",    "+",     "@home", "'",        "'Tis",
                                     "007", "1,5",    "1.500", "3-4",   "TRUE",  "null",     "?",
                                     " ",   "\t",     "\n",    ",",     ";",     "\"",       "[",
                                     "[1]", "{}",     "é",     "剣",    "😀",     "\xC2\xA0", "\xEF\xBB\xBF",
                                     "\\",  "2 peat", "x2",    "sep=;", "#N/A",  "id"});
constexpr auto kAwkwardNumbers = std::to_array<std::string_view>(
    {"0.5", "1.50", "1.125", "1e-7", "-0.25", "0.30000000000000004", "1e21", "1500", "-2", "0"});
constexpr auto kAwkwardIds = std::to_array<std::string_view>({"007", "1-2", "id", "may-4", "rat", "total", "true"});
constexpr auto kFieldNames =
    std::to_array<std::string_view>({"name", "id", "move_speed", "move-speed", "2", "open", "hp"});

struct RandomField {
  std::string name;
  FieldType type = FieldType::String;
  /// Open, with options, or many, whichever the type allows.
  bool is_special = false;
  std::vector<RandomField> of;
};

/// Packages that differ only in what the records of `things` hold.
class RandomThings {
 public:
  explicit RandomThings(unsigned seed)
      : choices_(Choices::seeded(seed, 20'000)), has_schema_(choices_.below(4) > 0), fields_(fields(0)) {}

  bool has_schema() const { return has_schema_; }

  Files package() {
    Files files{{"tuning.json", R"({"values": {}})"}};
    if (has_schema_)
      files["collections/things/_collection.json"] =
          json_object_text({{"record", schema(fields_)}, {"_columns", R"({"third": "hp / 3"})"}});
    for (const std::string_view id : kAwkwardIds) {
      std::string text = group(fields_);
      if (choices_.below(3) == 0) std::erase_if(text, is_space_in_layout);
      if (choices_.below(3) == 0) text = join(split(text, '\n'), "\r\n");
      files[fmt::format("collections/things/{}.json", id)] = text;
    }
    return files;
  }

 private:
  static bool is_space_in_layout(char c) { return c == '\n' || c == '\t'; }

  std::vector<RandomField> fields(int depth) {
    std::vector<RandomField> fields;
    for (const std::string_view name : kFieldNames) {
      auto type = static_cast<FieldType>(choices_.below(kFieldTypeNames.size()));
      if ((type == FieldType::Grid && depth > 0) || (type == FieldType::List && depth > 1)) type = FieldType::Link;
      if (choices_.below(depth == 0 ? 5 : 3) < (depth == 0 ? 1 : 2)) continue;
      const bool is_special = choices_.below(2) == 0 && (depth == 0 || type > FieldType::Integer);
      fields.push_back({std::string(name), type, is_special,
                        type == FieldType::List ? this->fields(depth + 1) : std::vector<RandomField>()});
    }
    return fields;
  }

  static std::string schema(const std::vector<RandomField>& fields) {
    std::vector<NewJsonChild> shapes;
    for (const RandomField& field : fields) {
      std::vector<NewJsonChild> shape{{"type", quote_json(name_of(field.type))}};
      if (field.type == FieldType::Link)
        shape.insert(shape.end(), {{"to", R"("things")"}, {"many", field.is_special ? "true" : "false"}});
      if (field.type == FieldType::List) shape.push_back({"of", schema(field.of)});
      if (field.is_special && field.type <= FieldType::Integer) shape.push_back({"open", "true"});
      if (field.is_special && field.type == FieldType::String)
        shape.push_back({"options", Datum::list_of(kAwkwardIds).as_json()});
      shapes.push_back({field.name, json_object_text(shape)});
    }
    return json_object_text(shapes);
  }

  std::string group(const std::vector<RandomField>& fields) {
    std::vector<NewJsonChild> members;
    for (const RandomField& field : fields) {
      if (choices_.below(5) > 0) members.push_back({field.name, value(has_schema_ ? field : choices_.among(fields))});
    }
    return json_object_text(members);
  }

  std::string value(const RandomField& field) {
    constexpr auto kGrids =
        std::to_array<std::string_view>({R"(["#.", ".#"])", R"(["  ", "=1"])", R"(["[]", ",;"])", R"(["12", "34"])"});
    if (field.is_special && field.type <= FieldType::Integer && choices_.below(3) == 0) return "null";
    if (field.type == FieldType::Number) return std::string(choices_.among(kAwkwardNumbers));
    if (field.type == FieldType::Integer) return std::to_string(static_cast<int>(choices_.below(2000)) - 100);
    if (field.type == FieldType::Grid) return std::string(choices_.among(kGrids));
    if (field.type == FieldType::String && !field.is_special) {
      std::string text(choices_.among(kAwkwardTexts));
      while (choices_.below(2) > 0) text += choices_.among(kAwkwardTexts);
      return quote_json(text);
    }
    if (field.type == FieldType::String || (field.type == FieldType::Link && !field.is_special))
      return quote_json(choices_.among(kAwkwardIds));
    std::vector<NewJsonChild> items;
    for (std::size_t id = choices_.below(3); id < kAwkwardIds.size(); id += 2 + choices_.below(4))
      items.push_back({"", field.type == FieldType::Link ? quote_json(kAwkwardIds.at(id)) : group(field.of)});
    return json_array_text(items);
  }

  Choices choices_;
  bool has_schema_;
  std::vector<RandomField> fields_;
};

std::string sheet_of(const Fixture& fixture, char separator) {
  const Design design(fixture.package());
  const TableLayout layout = find_table(design, "things").value();
  return write_sheet(design, layout, rows_of(design, layout), separator);
}

/// As the last release wrote it, which makes it a sheet from elsewhere.
std::string without_origin(const std::string& sheet) {
  CsvReader reader(sheet, ',', Quoting::Always);
  std::string text;
  while (auto row = reader.next()) {
    row->cells.pop_back();
    text += csv_line(row->cells, ',');
  }
  return text;
}

}  // namespace

TEST_CASE("a table that is exported and imported changes no byte") {
  for (unsigned seed = 0; seed < number_from_environment("SEEDS", 150); ++seed) {
    CAPTURE(seed);
    Fixture fixture(RandomThings(seed).package());
    const std::string csv = sheet_of(fixture, ',');
    for (const std::string& sheet : {csv, without_origin(csv), sheet_of(fixture, '\t')}) {
      const ImportPlan plan = plan_import(fixture.package(), sheet, {"things", true});
      REQUIRE(plan.faults == Lines());
      REQUIRE(plan.notes == Lines());
      REQUIRE(plan.unchanged_rows == kAwkwardIds.size());
      REQUIRE(plan.change.is_empty());
    }
  }
}

TEST_CASE("an unedited sheet changes nothing, whatever the design has come to hold") {
  for (unsigned seed = 0; seed < number_from_environment("SEEDS", 50); ++seed) {
    CAPTURE(seed);
    RandomThings things(seed);
    const std::string sheet = sheet_of(Fixture(things.package()), ',');
    Fixture later(things.package());
    const ImportPlan plan = plan_import(later.package(), sheet, {"things", true});
    REQUIRE(plan.faults == Lines());
    REQUIRE(plan.change.is_empty());
  }
}

TEST_CASE("a sheet carries every value over records that held others") {
  for (unsigned seed = 0; seed < number_from_environment("SEEDS", 150); ++seed) {
    CAPTURE(seed);
    RandomThings things(seed);
    if (!things.has_schema()) continue;
    const Fixture source(things.package());
    Fixture target(things.package());
    const std::string sheet = sheet_of(source, ',');
    const ImportPlan plan = plan_import(target.package(), without_origin(sheet), {"things"});
    REQUIRE(plan.faults == Lines());
    target.apply(plan.change);
    for (const Record& record : records_of(Design(source.package()), {"things"})) {
      const Value imported = value_of(Design(target.package()), names::Record{"things", std::string(record.id)});
      for (const Value& field : record.fields.members())
        REQUIRE_MESSAGE(Datum(field).equals(imported[field.name()]), field.as_json(), " became ",
                        imported[field.name()].as_json());
    }
    REQUIRE(sheet_of(target, ',') == sheet);
    REQUIRE(unreadable_paths(Design(target.package())).empty());
  }
}

}  // namespace opengdd::testing
