#include "core/syntax/formula_fences.hpp"

#include <algorithm>

#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Reads the lines of one fence.
class FenceReader {
 public:
  FenceReader(std::string_view text, std::size_t quote_depth) : text_(text), quote_depth_(quote_depth) {}

  void read(Span line, std::vector<FencedFormula>& formulas) {
    constexpr std::size_t kColumnsOfATab = 4;
    // The scanner takes every leading `>` for a quote, but one may start `>= 5`.
    std::size_t margin = line.begin;
    for (std::size_t depth = 0; depth < quote_depth_; ++depth) margin = text_.find('>', margin) + 1;
    const Span content = Span::within(text_, trim(Span(std::min<std::size_t>(margin, line.end), line.end).in(text_)));
    if (content.empty() || text_[content.begin] == '#') return;
    std::size_t indentation = 0;
    for (const char blank : Span(margin, content.begin).in(text_))
      indentation += blank == '\t' ? kColumnsOfATab - indentation % kColumnsOfATab : 1;

    if (formulas.empty() || indentation <= first_indentation_) {
      first_indentation_ = indentation;
      formulas.push_back({Span::at(content.begin), {}});
    }
    FencedFormula& formula = formulas.back();
    for (const char c : Span(formula.span.end, content.begin).in(text_)) formula.text += c == '>' ? ' ' : c;
    formula.text += content.in(text_);
    formula.span.end = content.end;
  }

 private:
  std::string_view text_;
  std::size_t quote_depth_;
  std::size_t first_indentation_ = 0;
};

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
    FenceReader reader(text, static_cast<std::size_t>(std::ranges::count(written.substr(0, marks), '>')));
    for (; index + 1 < lines.size() && lines[index + 1].kind == Fenced; ++index) {
      reader.read(lines[index + 1].span, fence.formulas);
      fence.span.end = fence.body.end = lines[index + 1].span.end;
    }
    if (index + 1 < lines.size() && lines[index + 1].kind == FenceCloser) fence.span.end = lines[index + 1].span.end;
  }
  return fences;
}

}  // namespace opengdd
