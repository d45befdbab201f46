#include "core/document/parts.hpp"
#include "core/document/shown_chapter.hpp"
#include "core/model/chapters.hpp"
#include "core/model/linked_files.hpp"
#include "core/model/play.hpp"

namespace opengdd {
namespace {

Datum tag_json(const Design& design, const ShownChapter::ShownTag& tag) {
  const ChapterTree::Node& passage = *tag.passage;
  const bool is_initial = passage.tag == Tag::Kind::Ruleset && ruleset_of(design, passage.id).is_initial;
  return Datum::group(
      {{"line", tag.line}, {"kind", ascii_lower(word_of(passage.tag))}, {"id", passage.id}, {"isInitial", is_initial}});
}

/// A test that does not parse is left as it is written.
Datum chapter_tests(const Design& design, const File& chapter, const ShownChapter& shown,
                    const std::vector<Test>& tests) {
  std::vector<Datum> data;
  for (const Test& test : tests) {
    if (&test.place.file() != &chapter || !test.body.is_group() || test.storage->error) continue;
    data.push_back(Datum::group(
        {{"line", shown.line_of(test.place.in_file().begin)}, {"body", with_names_cited(design, test.body)}}));
  }
  return Datum::list(std::move(data));
}

Datum link_json(const LinkedFile& link) { return Datum::list({link.written, link.path}); }

/// The line of each difference that stands in the chapter, with its index.
Datum changed_lines(const File& chapter, const ShownChapter& shown, const std::vector<Difference>& differences) {
  std::vector<Datum> data;
  for (std::size_t index = 0; index < differences.size(); ++index) {
    const Difference& difference = differences[index];
    if (difference.name.file != chapter.path || difference.kind == Difference::Kind::Removed ||
        difference.subject == Difference::Subject::Picture)
      continue;
    const std::size_t end = chapter.buffer.line_span(difference.name.line - 1).end;
    data.push_back(Datum::list({shown.line_of(end), index}));
  }
  return Datum::list(std::move(data));
}

}  // namespace

Datum chapters_data(const Design& design, const std::vector<Test>& tests, const std::vector<Difference>& differences,
                    HeldResults& held) {
  return Datum::list_of(chapters_of(design), [&](const File* chapter) {
    const ChapterTree tree(*chapter);
    const ShownChapter shown(tree);
    return Datum::group({{"path", chapter->path},
                         {"markdown", shown.markdown()},
                         {"tags", Datum::list_of(shown.tags(), [&](const auto& tag) { return tag_json(design, tag); })},
                         {"tests", chapter_tests(design, *chapter, shown, tests)},
                         {"formulas", formulas_data(design, tree, shown, held)},
                         {"files", Datum::list_of(files_linked_from(*chapter), link_json)},
                         {"changes", changed_lines(*chapter, shown, differences)}});
  });
}

}  // namespace opengdd
