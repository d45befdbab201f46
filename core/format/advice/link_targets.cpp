#include "core/format/advice/link_targets.hpp"

#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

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

void declare_heading_target(Check& check, std::string_view title) {
  const Span span = Span::within(check.text(), title);
  declare_link_target(check, span, anchor_of(without_link_destinations(title)));
  if (const std::size_t id = title.rfind("{#"); id != kNotFound && title.ends_with('}')) {
    declare_link_target(check, span, std::string(before(title.substr(id + 2), '}')));
  }
}

void declare_html_targets(Check& check, std::string_view content) {
  for (const std::string_view attribute : {" id=", " name="}) {
    for (std::size_t at = content.find(attribute); at != kNotFound; at = content.find(attribute, at + 1)) {
      const std::size_t begin =
          skip_while(content, at + attribute.size(), [](char c) { return c == '"' || c == '\''; });
      const std::string_view id = content.substr(begin, content.find_first_of("\"' >", begin) - begin);
      declare_link_target(check, Span::within(check.text(), id), std::string(id));
    }
  }
}

}  // namespace

std::string anchor_letters(std::string_view anchor) {
  std::string letters = anchor_of(anchor);
  std::erase(letters, '-');
  return letters;
}

void declare_link_targets(Check& check, const std::vector<ChapterLine>& lines, std::size_t index, bool may_hold_html) {
  const std::string_view content = lines[index].content.in(check.text());
  const char mark = peek(content, 0);
  const auto is_mark = [&](char c) { return c == mark; };
  if (mark == '#') {
    const std::size_t level = skip_while(content, 0, is_mark);
    if (is_blank(peek(content, level))) declare_heading_target(check, trim(content.substr(level)));
  } else if ((mark == '=' || mark == '-') && index > 0 && consists_of(trim(content), is_mark)) {
    declare_heading_target(check, trim(lines[index - 1].content.in(check.text())));
  }
  if (may_hold_html && contains(content, "<")) declare_html_targets(check, content);
}

}  // namespace opengdd
