#include "core/format/advice/link_targets.hpp"

#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

void declare_link_target(Check& check, Span span, std::string anchor) {
  const std::string letters = anchor_letters(anchor);
  check.declare(kLinkTarget, letters, span, std::move(anchor));
}

/// `[Traps](a.md)` reads as "Traps".
std::string without_link_destinations(std::string_view title) {
  std::string words;
  for (std::size_t link = title.find("]("); link != kNotFound; link = title.find("](")) {
    words += title.substr(0, link);
    title = after(title.substr(link), ')');
  }
  return words.append(title);
}

void declare_title(Check& check, std::string_view title) {
  const Span span = Span::within(check.text(), title);
  const std::string words = without_escapes(without_link_destinations(title));
  declare_link_target(check, span, anchor_of(words));
  // Only some viewers take a final `{...}` for attributes.
  if (words.ends_with('}')) declare_link_target(check, span, anchor_of(before_last(words, '{')));
}

}  // namespace

std::string anchor_letters(std::string_view anchor) {
  std::string letters = std::ranges::all_of(anchor, is_ascii) ? anchor_of(anchor) : anchor_of(decomposed(anchor));
  std::erase(letters, '-');
  return letters;
}

void declare_heading_targets(Check& check, const std::vector<ChapterLine>& lines, std::size_t index) {
  const std::string_view text = check.text();
  if (lines[index].role == ChapterLine::Role::Heading) {
    const std::string_view heading = without_list_markers(text, lines[index]).in(text);
    declare_title(check, trim(heading.substr(run_length(heading, 0))));
  } else if (lines[index].role == ChapterLine::Role::Rule && index > 0 && lines[index - 1].is_in_paragraph()) {
    std::size_t first = index - 1;
    while (first > 0 && lines[first].role == ChapterLine::Role::Continuation) --first;
    declare_title(check,
                  trim(Span(without_list_markers(text, lines[first]).begin, lines[index - 1].span.end).in(text)));
  }
}

void declare_inline_targets(Check& check, const Inline& part) {
  constexpr std::size_t kLongestTitle = 1024;
  const std::string_view content = part.content.in(check.text());
  if (part.kind == Inline::Kind::Id) return declare_link_target(check, part.content, std::string(content));
  for (const std::string_view id : html_attributes(content, {"id", "name"}))
    declare_link_target(check, Span::within(check.text(), id), without_escapes(id));
  if (to_lower(content[1]) != 'h' || !is_digit(content[2])) return;
  const std::string_view rest = check.text().substr(part.span.end, kLongestTitle);
  declare_title(check, trim(rest.substr(0, ascii_lower(rest).find("</h"))));
}

}  // namespace opengdd
