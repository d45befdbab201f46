#include "core/format/advice/merge_conflicts.hpp"

#include "core/index/paths.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// By the path of a chapter in which a conflict opens.
constexpr Kind<> kConflictedChapter{};

bool is_in_test(const Check& check, const std::vector<ChapterLine>& lines, Span span) {
  const auto test = check.path() == kBuildPlanFile ? test_block_of(check.text(), lines) : std::nullopt;
  return test && test->body && test->body->covers(span);
}

}  // namespace

void check_merge_conflicts(Check& check, const std::vector<ChapterLine>& lines) {
  for (const ChapterLine& line : lines) {
    std::string_view text = line.span.in(check.text());
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const auto mark = conflict_marker_of(text);
    // `=======` also underlines a heading. Without the name of a version, the others may be a drawing or a table.
    const bool names_version = mark && !trim(text.substr(run_length(text, 0))).empty();
    if (!mark || mark == '=' || (!names_version && (!line.is_prose() || mark == '|'))) continue;
    if (mark == '<') {
      check.declare(kConflictedChapter, check.path());
      if (is_in_test(check, lines, line.span)) return;
      check.report(Code::AdviceMergeConflict, line.span, "{}", kMergeConflictWords);
    } else if (line.is_prose() && !check.has(kConflictedChapter, check.path())) {
      check.report(Code::AdviceMergeConflict, line.span,
                   "This line is left from a merge conflict. See that only one version remains, and delete the line.");
    }
  }
}

}  // namespace opengdd
