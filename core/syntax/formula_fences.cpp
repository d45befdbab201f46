#include "core/syntax/formula_fences.hpp"

#include <algorithm>

#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Adds a line of a fence to its formulas. `first_indentation` is that of the last formula's first line.
void read_fenced_line(std::string_view text, Span line, std::size_t quote_depth, std::size_t& first_indentation,
                      std::vector<FencedFormula>& formulas) {
  constexpr std::size_t kColumnsOfATab = 4;
  // The scanner takes every leading `>` for a quote, but one may start `>= 5`.
  std::size_t margin = line.begin;
  for (std::size_t depth = 0; depth < quote_depth; ++depth) margin = text.find('>', margin) + 1;
  const Span content = Span::within(text, trim(Span(std::min<std::size_t>(margin, line.end), line.end).in(text)));
  if (content.empty() || text[content.begin] == '#') return;
  std::size_t indentation = 0;
  for (const char blank : Span(margin, content.begin).in(text))
    indentation += blank == '\t' ? kColumnsOfATab - indentation % kColumnsOfATab : 1;

  if (formulas.empty() || indentation <= first_indentation) {
    first_indentation = indentation;
    formulas.push_back({Span::at(content.begin), {}});
  }
  FencedFormula& formula = formulas.back();
  for (const char c : Span(formula.span.end, content.begin).in(text)) formula.text += c == '>' ? ' ' : c;
  formula.text += content.in(text);
  formula.span.end = content.end;
}

}  // namespace

std::vector<FormulaFence> formula_fences(std::string_view text, const std::vector<ChapterLine>& lines) {
  using enum ChapterLine::Kind;
  std::vector<FormulaFence> fences;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (lines[index].kind != FenceOpener) continue;
    const Span opener = lines[index].span;
    const std::string_view written = opener.in(text);
    const std::size_t marks = written.find_first_of("`~");
    const std::string_view label = trim(written.substr(marks + run_length(written, marks)));
    if (!equals_ignoring_case(label.substr(0, skip_while(label, 0, is_segment_char)), "formulas")) continue;

    FormulaFence& fence = fences.emplace_back(FormulaFence{opener, Span::at(skip_line_break(text, opener.end))});
    const auto quote_depth = static_cast<std::size_t>(std::ranges::count(written.substr(0, marks), '>'));
    std::size_t first_indentation = 0;
    for (; index + 1 < lines.size() && lines[index + 1].kind == Fenced; ++index) {
      read_fenced_line(text, lines[index + 1].span, quote_depth, first_indentation, fence.formulas);
      fence.span.end = fence.body.end = lines[index + 1].span.end;
    }
    if (index + 1 < lines.size() && lines[index + 1].kind == FenceCloser) fence.span.end = lines[index + 1].span.end;
  }
  return fences;
}

}  // namespace opengdd
