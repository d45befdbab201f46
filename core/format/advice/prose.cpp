#include "core/format/advice/prose.hpp"

#include "core/format/advice/link_targets.hpp"
#include "core/format/advice/links.hpp"
#include "core/format/advice/near_citations.hpp"
#include "core/format/advice/near_tags.hpp"
#include "core/format/advice/test_numbers.hpp"
#include "core/format/paths.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct LinkDestination {
  Span span;
  /// Where the text after it, and after the blanks that follow it, starts.
  std::size_t next = 0;
};

/// `<any text>`, or text without blanks whose parentheses are balanced.
LinkDestination link_destination_at(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongestDestination = 1024;
  const std::size_t begin = skip_while(text, offset, is_blank);
  text = text.substr(0, begin + kLongestDestination);
  if (peek(text, begin) == '<') {
    const std::size_t end = begin + before(text.substr(begin), '>').size();
    return {{begin + 1, end}, skip_while(text, std::min(end + 1, text.size()), is_blank)};
  }
  std::size_t end = begin;
  for (int depth = 0; end < text.size() && !is_blank(text[end]); ++end) {
    if (text[end] == '(') ++depth;
    if (text[end] == ')' && --depth < 0) break;
  }
  return {{begin, end}, skip_while(text, end, is_blank)};
}

constexpr bool opens_link_title(char c) { return c == '"' || c == '\''; }

}  // namespace

ProseAdviser::ProseAdviser(Check& check, const std::vector<ChapterLine>& lines)
    : check_(check),
      lines_(lines),
      text_(check.text()),
      has_html_(contains(text_, "<")),
      has_brackets_(contains(text_, "[")),
      has_test_numbers_(contains(text_, "AT-")) {
  if (!has_test_numbers_ || check.path() != kBuildPlanFile) return;
  if (const auto test = test_block_of(text_, lines)) own_test_name_ = test->name;
}

void ProseAdviser::read_line(const ChapterLine& line, const std::vector<CodeSpan>& code) {
  if (line.content.empty()) return;
  if (!is_in_comment_) {
    const auto index = static_cast<std::size_t>(&line - lines_.data());
    check_near_tag(check_, lines_, index);
    declare_link_targets(check_, lines_, index, has_html_);
    if (read_link_definition(line.content)) return;
  }
  has_stray_backtick_ = false;
  std::size_t offset = line.content.begin;
  for (const CodeSpan& span : code) {
    read_around_comments({offset, span.outer.begin});
    offset = span.outer.end;
    if (is_in_comment_) continue;
    check_near_code(check_, span.content);
    if (has_test_numbers_) check_test_numbers(check_, span.content, own_test_name_);
  }
  read_around_comments({offset, line.content.end});
}

/// `[traps]: 06-traps.md`, but not a footnote.
bool ProseAdviser::read_link_definition(Span content) {
  const std::string_view text = text_.substr(0, content.end);
  if (text[content.begin] != '[' || peek(text, content.begin + 1) == '^') return false;
  const std::size_t closer = text.find(']', content.begin);
  if (closer == kNotFound || peek(text, closer + 1) != ':') return false;
  const LinkDestination link = link_destination_at(text, closer + 2);
  if (link.next < text.size() && !opens_link_title(text[link.next])) return false;
  check_link(check_, link.span);
  return true;
}

void ProseAdviser::read_around_comments(Span span) {
  const std::string_view text = text_.substr(0, span.end);
  for (std::size_t offset = span.begin; offset < text.size(); is_in_comment_ = !is_in_comment_) {
    const std::string_view mark = is_in_comment_ ? "-->" : "<!--";
    const std::size_t found = has_html_ ? text.find(mark, offset) : kNotFound;
    if (!is_in_comment_) read_around_links({offset, std::min(found, text.size())});
    if (found == kNotFound) return;
    offset = found + mark.size();
  }
}

void ProseAdviser::read_around_links(Span span) {
  const std::string_view text = text_.substr(0, span.end);
  std::size_t offset = span.begin;
  for (std::size_t at = has_brackets_ ? text.find("](", offset) : kNotFound; at != kNotFound;
       at = text.find("](", std::max(at + 1, offset))) {
    const LinkDestination link = link_destination_at(text, at + 2);
    const bool is_escaped = at > 0 && text[at - 1] == '\\';
    if (is_escaped || (peek(text, link.next) != ')' && !opens_link_title(peek(text, link.next)))) continue;
    read_words({offset, at});
    check_link(check_, link.span);
    offset = link.next;
  }
  read_words({offset, span.end});
}

void ProseAdviser::read_words(Span span) {
  has_stray_backtick_ = has_stray_backtick_ || contains(span.in(text_), "`");
  if (!has_stray_backtick_) check_bare_names(check_, span);
  if (has_test_numbers_) check_test_numbers(check_, span, own_test_name_);
}

}  // namespace opengdd
