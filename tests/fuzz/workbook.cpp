// Any archive, and any XML inside a sound one, is read or refused with a reason.

#include "core/language/file_types.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/xlsx/zip.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {
namespace {

void fuzz_workbook(const std::string& bytes) {
  Package package(classify_file);
  put_file(package, "tuning.json", R"({"values": {"a.b": 1}})");
  package.update();
  const ImportPlan plan = plan_import(package, bytes, {});
  expect(plan.faults.empty() || plan.change.is_empty(), "a fault changes nothing");
}

/// Checksums would stop nearly every mutation of an archive, so each of its parts gets the same text.
std::string archive_around(const std::string& xml) {
  return write_zip(
      {{"xl/workbook.xml", xml},
       {"xl/_rels/workbook.xml.rels", R"(<Relationship Id="a" Type="styles" Target="workbook.xml"/>)"
                                      R"(<Relationship Id="b" Type="sharedStrings" Target="workbook.xml"/>)"}});
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) {
  opengdd::testing::fuzz_workbook(bytes.starts_with("PK") ? bytes : opengdd::testing::archive_around(bytes));
}
