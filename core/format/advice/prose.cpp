#include "core/format/advice/prose.hpp"

#include "core/format/advice/link_targets.hpp"
#include "core/format/advice/links.hpp"
#include "core/format/advice/merge_conflicts.hpp"
#include "core/format/advice/near_citations.hpp"
#include "core/format/advice/near_tags.hpp"
#include "core/format/advice/test_numbers.hpp"
#include "core/syntax/inlines.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

class ProseAdviser {
 public:
  ProseAdviser(Check& check, const std::vector<ChapterLine>& lines)
      : check_(check), lines_(lines), has_test_numbers_(contains(check.text(), "AT-")) {}

  void read(std::span<const Inline> parts) {
    std::size_t read_end = 0;
    for (std::size_t index = 0; index < lines_.size(); ++index) {
      const ChapterLine& line = lines_[index];
      if (line.role == ChapterLine::Role::None) continue;
      if (line.role != ChapterLine::Role::Continuation) are_backticks_paired_ = true;
      // Otherwise it starts inside a comment, or inside code that wraps.
      if (read_end <= line.content.begin) read_line_start(index);
      for (; !parts.empty() && parts.front().span.begin < line.span.end; parts = parts.subspan(1)) {
        read_part(parts.front(), index);
        read_end = parts.front().span.end;
      }
    }
  }

 private:
  void read_line_start(std::size_t index) {
    if (has_test_numbers_) heading_number_ = check_test_heading(check_, lines_, index);
    if (lines_[index].role == ChapterLine::Role::IndentedCode) return;
    check_near_tag(check_, lines_, index);
    declare_heading_targets(check_, lines_, index);
  }

  void read_part(const Inline& part, std::size_t line) {
    switch (part.kind) {
      case Inline::Kind::Words:
        if (are_backticks_paired_) check_bare_names(check_, part.span);
        check_joined_tags(check_, lines_, line, part.span);
        break;
      case Inline::Kind::Code:
        if (are_backticks_paired_) are_backticks_paired_ = !report_missing_backtick(check_, part);
        check_near_code(check_, part.content);
        break;
      case Inline::Kind::StrayBackticks:
        if (std::exchange(are_backticks_paired_, false)) report_missing_backtick(check_, part);
        return;
      case Inline::Kind::Destination:
      case Inline::Kind::GluedDestination: return check_link(check_, part);
      case Inline::Kind::HtmlTag:
      case Inline::Kind::Id: return declare_inline_targets(check_, part);
      case Inline::Kind::Other: return;
    }
    if (has_test_numbers_) check_test_numbers(check_, part.content, heading_number_);
  }

  Check& check_;
  const std::vector<ChapterLine>& lines_;
  /// Most blocks have none, and one search of the block saves one in each part.
  bool has_test_numbers_;
  Span heading_number_;
  /// So far in this paragraph. After one that has no partner, words and code may be the wrong way round.
  bool are_backticks_paired_ = true;
};

}  // namespace

void advise_on_prose(Check& check, const std::vector<ChapterLine>& lines, const std::vector<CodeSpan>& code) {
  check_merge_conflicts(check, lines);
  ProseAdviser(check, lines).read(inlines_of(check.text(), lines, code));
}

}  // namespace opengdd
