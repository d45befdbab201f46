// Any text is a chapter: its blocks read alone as they do in the whole, and every check of prose gets through it.

#include "core/syntax/chapter.hpp"
#include "core/language/file_types.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/feature_tour.hpp"
#include "tests/support/index_comparison.hpp"

namespace opengdd::testing {
namespace {

void check_blocks(std::string_view text) {
  const std::vector<ChapterLine> lines = lines_of(text);
  std::size_t index = 0;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    end = block_end(text, begin);
    expect(end > begin, "a block is not empty");
    for (const ChapterLine& alone : lines_of(Span(begin, end).in(text))) {
      const ChapterLine& line = lines.at(index++);
      expect(alone.kind == line.kind && alone.content.shifted(begin) == line.content, "a block reads the same alone");
    }
  }
  expect(index == lines.size(), "the blocks hold every line");
}

void check_as_chapter(const std::string& text) {
  // These three each have checks of their own.
  constexpr std::array<const char*, 3> kPaths{"01-overview.md", "02-mechanics.md", "05-build-plan.md"};
  const std::string path = kPaths.at(text.size() % kPaths.size());
  const std::size_t middle = skip_while(text, text.size() / 2, is_continuation);
  Package package(classify_file, {.review = true});
  package.set_file("tuning.json", {}, R"({"values": {"a.b": 12}})");
  package.set_file(path, {}, text.substr(middle));
  package.update();
  package.edit_file(path, Span::at(0), text.substr(0, middle));
  package.update();
  std::string fault = fault_of_features_at(package, *package.file(path), middle);
  fault += difference_from_fresh(package);
  expect(fault.empty(), fault);
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) {
  const std::string text = opengdd::decode_text(std::move(bytes)).text;
  opengdd::testing::check_blocks(text);
  opengdd::testing::check_as_chapter(text);
}
