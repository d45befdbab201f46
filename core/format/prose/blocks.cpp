#include "core/format/prose/blocks.hpp"

#include "core/format/advice/prose.hpp"
#include "core/format/clocks.hpp"
#include "core/format/formulas/declarations.hpp"
#include "core/format/kinds.hpp"
#include "core/format/prose/citations.hpp"
#include "core/format/prose/outline.hpp"
#include "core/format/prose/tags.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The lines of the build plan that open or close a block of generated tests.
constexpr Kind<bool> kGeneratedMarker{};

void check_heading(Check& check, const Heading& heading) {
  const std::string_view title = heading.title.in(check.text());
  std::string anchor = anchor_of(title);
  check.declare(kSection, fmt::format("{}#{}", check.path(), anchor), heading.title, std::string(title));
  check.declare(kOutlineMark, check.path(), {}, {heading.level, std::move(anchor)});
  for (const Span tag : mode_tags(check.text(), heading.title)) check_mode_tag(check, tag);
}

/// §9: wherever it stands, so long as three more backticks follow on a later line.
void check_direction_fence(Check& check, const ChapterLine& line) {
  constexpr std::string_view kOpener = "```direction";
  const std::string_view text = line.span.in(check.text());
  for (std::size_t ticks = text.find("```"); ticks != kNotFound; ticks = text.find("```", ticks + 1)) {
    if (!equals_ignoring_case(text.substr(ticks, kOpener.size()), kOpener)) continue;
    if (!contains(check.text_from(line.span.end), "```")) return;
    check.report(
        Code::DirectionFenceRetired, Span::at(line.span.begin + ticks, kOpener.size()),
        "A `direction` block is from an older format. Write this as ordinary prose, or run `opengdd migrate`.");
    return;
  }
}

/// §10.8: reported once, at the first marker.
void check_generated_marker(Check& check, const ChapterLine& line, bool& is_first_in_block) {
  constexpr std::string_view kMarker = "<!-- opengdd:contracts:generated:";
  const std::string_view text = line.span.in(check.text());
  if (!text.starts_with(kMarker) || check.path() != kBuildPlanFile) return;
  if (!text.substr(kMarker.size()).starts_with("begin") && !text.substr(kMarker.size()).starts_with("end")) return;
  if (!std::exchange(is_first_in_block, false)) return;
  check.declare(kGeneratedMarker, "", line.span, true);
  const auto markers = check.all(kGeneratedMarker, "");
  if (markers.empty() || !check.is_own(markers.front())) return;
  check.report(Code::ContractBlockRetired, line.span,
               "Generated tests no longer go in the build plan. Remove the markers and all between them, or run "
               "`opengdd migrate`.");
}

}  // namespace

const Naming kSectionNaming{
    "§10.10", [](std::string_view name) { return std::string(before_last(name, '#')); },
    [](std::string_view title) { return !anchor_of(title).empty() && line_end(title, 0) == title.size(); },
    "A heading is one line with a letter or digit in it."};

void check_chapter_block(Check& check) {
  const std::string_view text = check.text();
  const std::vector<ChapterLine> lines = lines_of(text);
  // First, so that they pair up with their former declarations whatever else the block declares.
  declare_fence_lines(check, lines);
  const bool has_fence_marks = contains(text, "```");
  bool is_first_marker = true;
  for (const ChapterLine& line : lines) {
    if (has_fence_marks) check_direction_fence(check, line);
    check_generated_marker(check, line, is_first_marker);
    if (const auto heading = heading_of(text, line)) check_heading(check, *heading);
    if (const auto tag = tag_of(text, line); tag && tag->is_authority())
      check.declare(kOutlineMark, check.path(), {}, {});
  }
  const std::vector<CodeSpan> code = code_spans(text, lines);
  for (const CodeSpan& span : code) check_inline_code(check, span);
  check_tags(check, lines);
  advise_on_prose(check, lines, code);
}

}  // namespace opengdd
