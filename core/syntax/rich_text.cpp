#include "core/syntax/rich_text.hpp"

#include <algorithm>
#include <utility>

#include "core/syntax/chapter.hpp"
#include "core/text/base64.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// A run of backticks that is longer than any in `text`.
std::string fence_around(std::string_view text, std::size_t least) {
  for (std::size_t run = text.find('`'); run != kNotFound; run = text.find('`', run + run_length(text, run)))
    least = std::max(least, run_length(text, run) + 1);
  std::string fence(least, '`');
  return fence;
}

}  // namespace

RichText& RichText::text(std::string_view text) {
  append_escaped(one_line(shortened(text, most_bytes_)), Emphasis::Escaped);
  return *this;
}

RichText& RichText::strong(std::string_view text) {
  const std::string_view mark = markup_ != Markup::Plain ? "**" : "";
  out_ += mark;
  this->text(text);
  out_ += mark;
  return *this;
}

RichText& RichText::code(std::string_view text) {
  const std::string line = one_line(shortened(text, most_bytes_));
  if (markup_ == Markup::Plain || line.empty()) {
    out_ += line;
    return *this;
  }
  const std::string fence = fence_around(line, 1);
  // Some viewers take a longer run at the start of a line for the opening of a block.
  if (fence.size() > 1 && is_at_line_start()) return this->text(line);
  const std::string_view padding = fence.size() > 1 ? " " : "";
  out_.append(fence).append(padding).append(line).append(padding).append(fence);
  return *this;
}

RichText& RichText::sentence(std::string_view text) {
  bool is_code = false;
  for (const std::string_view part : split(text, '`')) {
    is_code ? code(part) : this->text(part);
    is_code = !is_code;
  }
  return *this;
}

RichText& RichText::prose(std::string_view markdown) {
  const std::string line = one_line(shortened(trim(markdown), most_bytes_));
  std::size_t copied = 0;
  for (const CodeSpan& span : code_spans(line)) {
    const std::string_view code = span.outer.in(line);
    // In a table a `|` would end the cell, and the rest of the code would be read as markup.
    if (contains(code, "|") && code.find_first_of("<]") != kNotFound) continue;
    append_escaped(Span(copied, span.outer.begin).in(line), Emphasis::Kept);
    out_ += code;
    copied = span.outer.end;
  }
  append_escaped(std::string_view(line).substr(copied), Emphasis::Kept);
  return *this;
}

RichText& RichText::paragraph() {
  is_in_list_ = false;
  if (!out_.empty() && !out_.ends_with("\n\n")) out_ += "\n\n";
  return start_line("");
}

RichText& RichText::heading(std::size_t level) {
  return paragraph().start_line(markup_ != Markup::Plain ? std::string(level, '#') + ' ' : "");
}

RichText& RichText::item(std::size_t depth) {
  if (is_in_list_) {
    out_ += '\n';
  } else {
    paragraph();
  }
  is_in_list_ = true;
  return start_line(std::string(2 * depth, ' ') + "- ");
}

RichText& RichText::picture(std::string_view svg) {
  paragraph();
  out_ += "![plot](data:image/svg+xml;base64," + to_base64(svg) + ')';
  return *this;
}

RichText& RichText::drawing(std::string_view lines) {
  const std::string shown(lines);
  const std::string fence = fence_around(shown, 3);
  paragraph();
  out_ += markup_ != Markup::Plain ? fence + "text\n" + shown + '\n' + fence : shown;
  return *this;
}

RichText& RichText::quote(std::string_view markdown) {
  paragraph();
  std::string_view line_break;
  for (const std::string_view line : split(markdown, '\n')) {
    out_.append(std::exchange(line_break, "\n")).push_back('>');
    if (!trim(line).empty()) start_line(' ' + std::string(line.substr(0, skip_while(line, 0, is_blank)))).prose(line);
  }
  return *this;
}

RichText& RichText::start_line(std::string_view margin) {
  out_ += margin;
  line_start_ = out_.size();
  return *this;
}

/// Whether the first character of `rest` could be read as markup after what has been written.
bool RichText::needs_escape(std::string_view rest, Emphasis emphasis) const {
  const std::string_view first = rest.substr(0, 1);
  if (contains("\\`<", first) || (out_.ends_with(']') && contains("(:", first))) return true;
  if (emphasis == Emphasis::Kept) {
    // Prose keeps its list and quote markers, and a heading could follow any of them.
    if (first == "#") return is_at_line_start() || out_.ends_with(' ') || out_.ends_with('>');
    return is_at_line_start() && (rest.starts_with("~~~") || rest.starts_with("--") || first == "=");
  }
  return contains("*_[]>&~|$@", first) || rest.starts_with("://") || (first == "." && out_.ends_with("www")) ||
         (is_at_line_start() && contains("#+-=", first));
}

void RichText::append_escaped(std::string_view text, Emphasis emphasis) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (is_at_line_start() && text.front() == ' ') continue;
    if (markup_ != Markup::Plain && needs_escape(text, emphasis)) out_ += '\\';
    out_ += text.front();
  }
}

}  // namespace opengdd
