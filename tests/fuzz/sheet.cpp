// Any bytes are either refused with a reason, or imported so that the package stays valid and the table reads back.

#include "core/language/file_types.hpp"
#include "core/model/edits/trial.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet_text.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {
namespace {

void fuzz_import(const std::string& bytes, const std::string& table) {
  Package package(classify_file);
  put_file(package, "tuning.json", R"({"values": {"a.b": 1}, "ranges": {"a.b": [0, 2]}})");
  put_file(package, "collections/free/rat.json", R"({"name": "Rat", "hp": 1, "any": [1]})");
  put_file(package, "collections/items/peat.json", R"({"name": "Peat", "hp": 2})");
  put_file(package, "collections/items/_collection.json", R"({"_columns": {"load": "sum(inputs, count) / hp"},
    "record": {"name": {"type": "string"},
    "hp": {"type": "number", "open": true}, "map": {"type": "grid"}, "up": {"type": "link", "to": "items"},
    "down": {"type": "link", "to": "items", "many": true, "mirrored_by": "up"},
    "inputs": {"type": "list", "of": {"item": {"type": "link", "to": "items"}, "count": {"type": "integer"}}}}})");
  package.update();
  const Files before = files_of(package);
  const ImportPlan plan = plan_import(package, bytes, {table, bytes.size() % 2 == 0});
  expect(files_of(package) == before, "a plan leaves the package as it was");
  if (!plan.faults.empty()) return expect(plan.change.is_empty(), "a fault changes nothing");

  make_change(package, plan.change);
  const Design design(package);
  expect(unreadable_paths(design).empty(), "every file still parses");
  const auto layout = find_table(design, table);
  if (!layout) return expect(false, "the table exists");
  const ImportPlan again = plan_import(package, write_sheet(design, *layout, rows_of(design, *layout), ','), {table});
  expect(again.faults.empty() && again.change.is_empty(), "its own sheet changes nothing");
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) {
  for (const char* table : {"new", "items", "free", "tuning"}) opengdd::testing::fuzz_import(bytes, table);
}
