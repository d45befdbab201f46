#include "core/model/tests.hpp"

#include "core/format/contracts/expansion.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

Test written_test(const Piece& piece, const TestBlock& block) {
  const std::string_view text = piece.text();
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
          .text = std::move(generated.text)};
}

/// §6 has no grammar for stages. A heading that calls itself one is one. Failing that, any heading is, except the
/// chapter's title and one that only introduces tests.
class StageTracker {
 public:
  void enter(std::size_t level, std::string_view title) {
    open_.erase(open_.lower_bound(level), open_.end());
    const bool is_chapter_title = !std::exchange(has_seen_heading_, true) && level == 1;
    if (calls_itself_a_stage(title) || (!is_chapter_title && !only_introduces(title))) open_[level] = title;
  }

  std::string_view stage() const {
    const auto named = std::find_if(open_.rbegin(), open_.rend(),
                                    [](const auto& heading) { return calls_itself_a_stage(heading.second); });
    if (named != open_.rend()) return named->second;
    return open_.empty() ? std::string_view() : open_.rbegin()->second;
  }

 private:
  static std::vector<std::string> words_in(std::string_view title) {
    std::vector<std::string> words;
    for (std::size_t begin = 0; begin < title.size(); ++begin) {
      const std::size_t end = skip_while(title, begin, is_alpha);
      if (end > begin) words.push_back(ascii_lower(Span(begin, end).in(title)));
      begin = end;
    }
    return words;
  }

  static bool calls_itself_a_stage(std::string_view title) {
    const std::vector<std::string> words = words_in(title);
    return !words.empty() && is_one_of(words.front(), {"stage", "phase", "milestone", "step"});
  }

  static bool only_introduces(std::string_view title) {
    const std::vector<std::string> words = words_in(title);
    return !words.empty() && is_one_of(words.back(), {"test", "tests", "checks", "checkpoint", "checkpoints",
                                                      "acceptance", "verification", "stages", "phases", "plan"});
  }

  /// By level.
  std::map<std::size_t, std::string_view> open_;
  bool has_seen_heading_ = false;
};

std::vector<Test> tests_in_plan(const File& plan) {
  std::vector<Test> tests;
  std::set<std::string> seen;
  StageTracker stages;
  for (const auto& piece : plan.pieces) {
    const std::string_view text = piece->text();
    const std::vector<ChapterLine> lines = lines_of(text);
    if (const auto block = test_block_of(text, lines)) {
      Test test = written_test(*piece, *block);
      test.stage = stages.stage();
      if (seen.insert(test.name).second) tests.push_back(std::move(test));
    } else if (const auto heading = lines.empty() ? std::nullopt : heading_of(text, lines.front())) {
      stages.enter(heading->level, heading->title.in(text));
    }
  }
  return tests;
}

}  // namespace

std::optional<Test> find_test(const View& view, const names::Test& name) {
  const auto declared = view.all(kTest, name.id);
  if (declared.empty()) return std::nullopt;
  const Piece& piece = *view.place_of(declared.front()).piece;
  return written_test(piece, *test_block_of(piece.text(), lines_of(piece.text())));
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

}  // namespace opengdd
