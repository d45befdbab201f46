#include "core/merge/markers.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/syntax/chapter.hpp"
#include "core/text/strings.hpp"
#include "core/text/text_buffer.hpp"

namespace opengdd {
namespace {

/// Each with its line break.
std::vector<std::string_view> whole_lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0; begin < text.size(); begin += lines.back().size())
    lines.push_back(Span(begin, skip_line_break(text, line_end(text, begin))).in(text));
  return lines;
}

/// Whole lines of our text, with the edits that touch them.
struct EditedLines {
  Span span;
  /// Their spans count from the start of the lines.
  std::vector<TextEdit> if_ours;
  std::vector<TextEdit> if_theirs;
};

std::vector<EditedLines> edited_lines(std::string_view text, const JsonMerge& merge) {
  std::vector<std::pair<TextEdit, bool>> edits;
  edits.reserve(merge.clean.size() + merge.conflicts.size());
  for (const TextEdit& edit : merge.clean) edits.emplace_back(edit, true);
  for (const JsonMerge::Conflict& conflict : merge.conflicts) edits.emplace_back(conflict.edit, false);
  std::ranges::stable_sort(edits, {}, [](const auto& each) { return each.first.span; });
  std::vector<EditedLines> groups;
  for (auto& [edit, is_clean] : edits) {
    if (groups.empty() || edit.span.begin >= groups.back().span.end)
      groups.push_back({Span::at(line_begin(text, edit.span.begin))});
    EditedLines& group = groups.back();
    if (edit.span.end >= group.span.end)
      group.span = {group.span.begin, skip_line_break(text, line_end(text, edit.span.end))};
    edit.span = Span::at(edit.span.begin - group.span.begin, edit.span.size());
    if (is_clean) group.if_ours.push_back(edit);
    group.if_theirs.push_back(edit);
  }
  return groups;
}

/// The lines that both sides start and end with stay outside the markers.
std::string with_markers(std::string_view ours, std::string_view theirs, std::string_view line_break,
                         std::size_t marker_size) {
  const std::vector<std::string_view> own = whole_lines_of(ours);
  const std::vector<std::string_view> other = whole_lines_of(theirs);
  const auto [own_begin, other_begin] = std::mismatch(own.begin(), own.end(), other.begin(), other.end());
  const auto [own_end, other_end] =
      std::mismatch(own.rbegin(), std::reverse_iterator(own_begin), other.rbegin(), std::reverse_iterator(other_begin));
  std::string text = join(std::span(own.begin(), own_begin), "");
  const auto add_marker = [&](char mark, std::string_view label) {
    if (!text.empty() && !is_line_break(text.back())) text += line_break;
    text.append(marker_size, mark).append(label).append(line_break);
  };
  add_marker('<', " ours");
  text += join(std::span(own_begin, own_end.base()), "");
  add_marker('=', "");
  text += join(std::span(other_begin, other_end.base()), "");
  add_marker('>', " theirs");
  return text + join(std::span(own_end.base(), own.end()), "");
}

}  // namespace

std::string merged_text(std::string_view ours, const JsonMerge& merge, std::size_t marker_size) {
  const std::string_view line_break = line_break_of(ours);
  std::vector<TextEdit> replacements;
  for (const auto& [span, if_ours, if_theirs] : edited_lines(ours, merge)) {
    std::string text = apply_edits(span.in(ours), if_ours);
    if (if_ours.size() != if_theirs.size())
      text = with_markers(text, apply_edits(span.in(ours), if_theirs), line_break, marker_size);
    replacements.push_back({span, std::move(text)});
  }
  return apply_edits(ours, replacements);
}

std::optional<ConflictSides> sides_of_conflicts(std::string_view text) {
  ConflictSides sides;
  std::string base;
  bool has_base = true;
  // The last marker. No line of JSON starts with one, whatever its length.
  char part = '>';
  for (const std::string_view line : whole_lines_of(text)) {
    if (contains("<|=>", line.substr(0, 1)) && run_length(line, 0) >= kUsualMarkerSize) {
      const std::string step{part, line.front()};
      if (!is_one_of(step, {"><", "<|", "<=", "|=", "=>"})) return std::nullopt;
      has_base = has_base && step != "<=";
      part = line.front();
      continue;
    }
    if (part == '>' || part == '<') sides.ours += line;
    if (part == '>' || part == '|') base += line;
    if (part == '>' || part == '=') sides.theirs += line;
  }
  if (part != '>' || sides.ours.size() == text.size()) return std::nullopt;
  if (has_base) sides.base = std::move(base);
  return sides;
}

}  // namespace opengdd
