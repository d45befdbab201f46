#include "core/syntax/markup.hpp"

#include "core/syntax/identifiers.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

std::optional<Span> test_body(std::string_view text, const ChapterLine& opener) {
  constexpr std::string_view kOpener = "```test";
  const std::string_view content = opener.content.in(text);
  if (!content.starts_with(kOpener) || is_segment_char(peek(content, kOpener.size()))) return std::nullopt;
  const std::size_t begin = skip_line_break(text, opener.span.end);
  const std::size_t end = text.find("```", begin);
  return end == kNotFound ? std::nullopt : std::optional(Span(begin, end));
}

}  // namespace

std::optional<Tag> tag_of(std::string_view text, const ChapterLine& line) {
  if (line.quote_depth == 0 || !line.is_prose()) return std::nullopt;

  const std::string_view content = line.content.in(text);
  for (std::size_t kind = 0; kind < kTagWords.size(); ++kind) {
    const std::string_view word = content.substr(0, kTagWords.at(kind).size() + 1);
    if (!word.starts_with(kTagWords.at(kind)) || !word.ends_with(':')) continue;
    const std::string_view argument = trim(content.substr(word.size()));
    std::size_t id_size = 0;
    while (id_size < argument.size() && !is_white_space(scalar_at(argument, id_size).value)) ++id_size;
    return Tag{static_cast<Tag::Kind>(kind), Span::at(line.content.begin, word.size()),
               Span::within(text, argument.substr(0, id_size)), Span::within(text, trim(argument.substr(id_size)))};
  }
  return std::nullopt;
}

Span words_after(const Tag& tag, const ChapterLine& line) {
  if (tag.kind == Tag::Kind::Delegated) return {tag.word.end, line.content.end};
  return tag.kind == Tag::Kind::Personalization ? tag.rest : Span();
}

std::vector<Span> mode_tags(std::string_view text, Span title) {
  text = text.substr(0, title.end);
  std::vector<Span> tags;
  for (std::size_t bracket = text.find('[', title.begin); bracket != kNotFound; bracket = text.find('[', bracket + 1)) {
    const Span word(bracket + 1, skip_while(text, bracket + 1, is_segment_char));
    const bool is_link = peek(text, word.end + 1) == '(' || peek(text, word.end + 1) == '[';
    if (!word.empty() && peek(text, word.end) == ']' && !is_link && !consists_of(word.in(text), is_digit)) {
      tags.push_back(word);
    }
  }
  return tags;
}

std::string anchor_of(std::string_view written) {
  const std::string title = lower_case_of(written);
  const std::size_t last_tag_end = title.rfind('>');
  std::string anchor;
  bool after_space = false;
  for (std::size_t offset = 0; offset < title.size();) {
    if (title[offset] == '<' && last_tag_end != kNotFound && offset < last_tag_end) offset = title.find('>', offset);
    const Scalar scalar = scalar_at(title, offset);
    offset += scalar.size;
    if (is_white_space(scalar.value)) {
      after_space = !anchor.empty();
    } else if (scalar.value == '-' || is_letter(scalar.value) || is_numeral(scalar.value)) {
      if (after_space) anchor += '-';
      append_scalar(anchor, scalar.value);
      after_space = false;
    }
  }
  return anchor;
}

std::string test_name_of(std::string_view written) {
  const std::string_view digits = after(written, '-');
  return std::string("AT-").append(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
}

std::size_t size_of_test_name_in(std::string_view title) {
  if (!title.starts_with("AT-") || !is_digit(peek(title, 3))) return 0;
  const std::size_t size = skip_while(title, 3, is_digit);
  return is_word(peek(title, size)) ? 0 : size;
}

std::optional<TestBlock> test_block_of(std::string_view text, const std::vector<ChapterLine>& lines) {
  const auto heading = lines.empty() || is_blank(peek(text, 0)) ? std::nullopt : heading_of(text, lines.front());
  if (!heading) return std::nullopt;
  const std::size_t name_size = size_of_test_name_in(heading->title.in(text));
  if (name_size == 0) return std::nullopt;

  const auto opener = std::ranges::find(lines, ChapterLine::Kind::FenceOpener, &ChapterLine::kind);
  return TestBlock{Span::at(heading->title.begin, name_size), heading->title,
                   opener == lines.end() ? std::nullopt : test_body(text, *opener)};
}

}  // namespace opengdd
