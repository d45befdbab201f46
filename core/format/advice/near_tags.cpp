#include "core/format/advice/near_tags.hpp"

#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// The start of a line that was probably meant as a tag.
struct NearTag {
  std::string_view meant;
  /// With its emphasis and its colon.
  std::size_t size = 0;
  bool is_in_capitals = false;
  bool has_colon = false;
};

constexpr bool is_emphasis_mark(char c) { return c == '*' || c == '_'; }

/// Only capitals can be misspelled too: "Delegates" and "Relegated" are words in their own right.
std::string_view tag_word_meant(std::string_view word) {
  if (equals_ignoring_case(word, "personalisation")) return word_of(Tag::Kind::Personalization);
  for (const std::string_view meant : kTagWords) {
    if (equals_ignoring_case(word, meant)) return meant;
  }
  const std::string_view near = consists_of(word, is_upper) ? nearest_of(kTagWords, word) : "";
  return !near.empty() && near.front() == word.front() ? near : "";
}

std::optional<NearTag> near_tag_of(std::string_view content) {
  const std::size_t begin = skip_while(content, 0, is_emphasis_mark);
  const std::string_view word = Span(begin, skip_while(content, begin, is_alpha)).in(content);
  NearTag tag{tag_word_meant(word), skip_while(content, begin + word.size(), is_emphasis_mark),
              consists_of(word, is_upper)};
  if (tag.meant.empty()) return std::nullopt;
  const std::size_t next = skip_while(content, tag.size, is_blank);
  for (const std::string_view colon : {":", "："}) {
    if (!content.substr(next).starts_with(colon)) continue;
    tag.has_colon = true;
    const bool closes_emphasis = begin > 0 && tag.size == begin + word.size();
    tag.size = closes_emphasis ? skip_while(content, next + colon.size(), is_emphasis_mark) : next + colon.size();
  }
  return tag.has_colon || (tag.is_in_capitals && word == tag.meant) ? std::optional(tag) : std::nullopt;
}

/// "> Ruleset: as in chess" is an ordinary note.
bool has_fitting_argument(const View& view, const NearTag& tag, std::string_view argument) {
  if (tag.meant == word_of(Tag::Kind::Delegated) || (tag.is_in_capitals && tag.has_colon)) return true;
  const std::string_view id = before(argument, ' ');
  const std::string_view rest = trim(after(argument, ' '));
  if (tag.meant == word_of(Tag::Kind::Ruleset)) return is_kebab_case(id) && (rest.empty() || rest == "(initial)");
  return (is_kebab_case(id) && rest.empty()) || view.has(kQuestion, id);
}

bool is_under_authority_tag(std::string_view text, std::span<const ChapterLine> earlier, std::size_t depth) {
  constexpr std::size_t kMostLinesBack = 100;
  earlier = earlier.last(std::min(earlier.size(), kMostLinesBack));
  for (auto line = earlier.rbegin(); line != earlier.rend() && depth > 0; ++line) {
    depth = std::min<std::size_t>(depth, line->quote_depth);
    const auto tag = tag_of(text, *line);
    if (tag && tag->is_authority() && line->quote_depth == depth) return true;
  }
  return false;
}

/// A tag covers only quoted lines, so the fix quotes the rest of the paragraph too.
void report_unquoted_tag(Check& check, std::span<const ChapterLine> paragraph, const NearTag& tag) {
  const std::string_view text = check.text();
  const Span word = Span::at(paragraph.front().content.begin, tag.size);
  std::string quoted = fmt::format("> {}:", tag.meant);
  std::size_t copied = word.end;
  for (const ChapterLine& line : paragraph.subspan(1)) {
    if (line.content.empty()) break;
    quoted.append(Span(copied, line.content.begin).in(text)).append("> ");
    copied = line.content.begin;
  }
  check.report(Code::AdviceNearTag, word, "A tag starts with `>`. Without it, this passage is ordinary Fixed text.")
      .fix(fmt::format("Change to `> {}:`", tag.meant), {word.begin, copied}, quoted);
}

}  // namespace

void check_near_tag(Check& check, const std::vector<ChapterLine>& lines, std::size_t index) {
  const std::string_view text = check.text();
  const ChapterLine& line = lines[index];
  const std::string_view content = line.content.in(text);
  const bool is_quoted = line.quote_depth > 0;
  if (!is_quoted && !is_upper(peek(content, skip_while(content, 0, is_emphasis_mark) + 1))) return;
  const auto tag = near_tag_of(content);
  if (!tag || tag_of(text, line) || !has_fitting_argument(check, *tag, trim(content.substr(tag->size)))) return;

  const bool continues_paragraph = index > 0 && !lines[index - 1].content.empty() &&
                                   lines[index - 1].quote_depth == line.quote_depth && !tag_of(text, lines[index - 1]);
  if (continues_paragraph && (is_lower(content.front()) || !tag->has_colon)) return;
  if (!is_quoted) {
    if (tag->is_in_capitals && tag->has_colon) report_unquoted_tag(check, std::span(lines).subspan(index), *tag);
    return;
  }
  const bool is_ruleset = tag->meant == word_of(Tag::Kind::Ruleset);
  if (!is_ruleset && is_under_authority_tag(text, std::span(lines).first(index), line.quote_depth)) return;
  const Span word = Span::at(line.content.begin, tag->size);
  check
      .report(Code::AdviceNearTag, word, "This is not a tag, so the passage {}. A tag is written exactly `{}:`.",
              is_ruleset ? "belongs to no ruleset of its own" : "is still Fixed", tag->meant)
      .fix(fmt::format("Change to `{}:`", tag->meant), word, fmt::format("{}:", tag->meant));
}

}  // namespace opengdd
