// The input picks a sample package and a sequence of edits, after which the index must equal a fresh one.

#include "core/text/strings.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/feature_tour.hpp"
#include "tests/support/index_comparison.hpp"
#include "tests/support/random_editor.hpp"

namespace opengdd::testing {
namespace {

void fuzz_edits(Choices choices) {
  static const std::map<std::string, Files> kSamples = sample_packages();
  const auto& [name, files] = choices.among(kSamples);
  RandomEditor editor(files, choices);
  std::string fault;
  while (!choices.is_spent() && fault.empty()) {
    editor.step();
    const auto [file, offset] = editor.cursor();
    fault = fault_of_features_at(editor.package(), file, offset);
  }
  fault += difference_from_fresh(editor.package());
  expect(fault.empty(), fmt::format("no fault in {} after\n{}\nbut: {}", name, join(editor.history(), "\n"), fault));
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) { opengdd::testing::fuzz_edits(opengdd::testing::Choices(std::move(bytes))); }
