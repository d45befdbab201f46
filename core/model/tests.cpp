#include "core/model/tests.hpp"

#include "core/format/contracts/expansion.hpp"
#include "core/index/paths.hpp"
#include "core/model/chapter_tree.hpp"

namespace opengdd {
namespace {

Test written_test(const Piece& piece) {
  const std::string_view text = piece.text();
  const TestBlock block = *test_block_of(text, lines_of(text));
  Test test{.name = test_name_of(block.name.in(text)),
            .title = std::string(block.title.in(text)),
            .place = {&piece, block.name}};
  if (block.body) {
    test.storage = std::make_shared<JsonDocument>(parse_json(text.substr(0, block.body->end), block.body->begin));
    test.body = Value(test.storage->root, test.place);
  }
  return test;
}

Test test_from_pack(const View& view, GeneratedTest generated) {
  const Place place{&view.contents(adoption_path(before(generated.name, '/')))->head, {}};
  auto storage = std::make_shared<JsonDocument>(JsonDocument{.root = std::move(generated.test)});
  const Value body(storage->root, place);
  return {.name = generated.name,
          .title = fmt::format("AT {} — {}", generated.name, generated.title),
          .place = place,
          .body = body,
          .storage = std::move(storage),
          .is_generated = true,
          .text = std::string(VisibleText(generated.text).text())};
}

std::vector<std::string> words_of_title(std::string_view title) {
  std::vector<std::string> words;
  for (std::size_t begin = 0; begin < title.size(); ++begin) {
    const std::size_t end = skip_while(title, begin, is_alpha);
    if (end > begin) words.push_back(ascii_lower(Span(begin, end).in(title)));
    begin = end;
  }
  return words;
}

/// §6 has no grammar for stages. A heading that calls itself one is one. Failing that, any heading is, except the
/// chapter's title and one that only introduces tests.
std::string_view stage_of(const ChapterTree::Node& test, const ChapterTree::Node* first_section) {
  std::string_view nearest;
  for (const auto* section = test.section(); section != nullptr; section = section->parent->section()) {
    const std::vector<std::string> words = words_of_title(section->title);
    if (!words.empty() && is_one_of(words.front(), {"stage", "phase", "milestone", "step"})) return section->title;
    const bool only_introduces =
        !words.empty() && is_one_of(words.back(), {"test", "tests", "checks", "checkpoint", "checkpoints", "acceptance",
                                                   "verification", "stages", "phases", "plan"});
    const bool is_chapter_title = section == first_section && section->depth == 1;
    if (nearest.empty() && !only_introduces && !is_chapter_title) nearest = section->title;
  }
  return nearest;
}

std::vector<Test> tests_in_plan(const File& plan) {
  const ChapterTree tree(plan);
  std::vector<Test> all;
  std::set<std::string> visible_names;
  const ChapterTree::Node* first_section = nullptr;
  for (const ChapterTree::Node& node : tree.nodes()) {
    if (first_section == nullptr) first_section = node.section();
    if (node.kind != ChapterTree::Node::Kind::Test) continue;
    Test& test = all.emplace_back(written_test(*plan.pieces[plan.piece_index_at(node.span.begin + 1)]));
    test.stage = stage_of(node, first_section);
    test.is_hidden = node.is_hidden;
    if (test.is_hidden) continue;
    test.title = node.title;
    visible_names.insert(test.name);
  }
  std::vector<Test> tests;
  std::set<std::string> seen;
  for (Test& test : all) {
    const bool is_superseded = test.is_hidden && visible_names.contains(test.name);
    if (!is_superseded && seen.insert(test.name).second) tests.push_back(std::move(test));
  }
  return tests;
}

}  // namespace

std::optional<Test> find_test(const View& view, const names::Test& name) {
  const auto declared = view.all(kTest, name.id);
  if (declared.empty()) return std::nullopt;
  return written_test(*view.place_of(declared.front()).piece);
}

std::vector<Test> tests_of(const Design& design) {
  const File* plan = design.contents(kBuildPlanFile);
  std::vector<Test> tests = plan == nullptr ? std::vector<Test>() : tests_in_plan(*plan);
  std::set<std::string> seen;
  for (GeneratedTest& generated : generated_tests(design)) {
    if (seen.insert(generated.name).second) tests.push_back(test_from_pack(design, std::move(generated)));
  }
  return tests;
}

std::vector<Test> visible_tests_of(const Design& design) {
  std::vector<Test> tests = tests_of(design);
  std::erase_if(tests, [](const Test& test) { return test.is_hidden; });
  return tests;
}

std::string render_generated_tests(const View& view) {
  std::vector<std::string> sections;
  for (const GeneratedTest& test : generated_tests(view)) {
    const std::string block = write_json(test.test, {.levels = JsonStyle::kAllLevels, .is_spaced = true});
    sections.push_back(
        fmt::format("### AT {} — {}\n\n```test\n{}\n```\n\n{}\n", test.name, test.title, block, test.text));
  }
  return join(sections, "\n");
}

}  // namespace opengdd
