#include "core/format/advice/near_tags.hpp"

#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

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
  const std::size_t first = skip_white_space(content, 0);
  const std::size_t begin = skip_while(content, first, is_emphasis_mark);
  const std::string_view word = Span(begin, skip_while(content, begin, is_alpha)).in(content);
  NearTag tag{tag_word_meant(word), skip_while(content, begin + word.size(), is_emphasis_mark),
              consists_of(word, is_upper)};
  if (tag.meant.empty()) return std::nullopt;
  const std::size_t next = skip_while(content, tag.size, is_blank);
  for (const std::string_view colon : {":", "："}) {
    if (!content.substr(next).starts_with(colon)) continue;
    tag.has_colon = true;
    const bool closes_emphasis = begin > first && tag.size == begin + word.size();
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

/// The innermost authority tag, or else ruleset tag, that covers a line at `depth` after the `earlier` ones.
std::optional<Tag> covering_tag(std::string_view text, std::span<const ChapterLine> earlier, std::size_t depth,
                                bool is_authority) {
  constexpr std::size_t kMostLinesBack = 100;
  earlier = earlier.last(std::min(earlier.size(), kMostLinesBack));
  for (auto line = earlier.rbegin(); line != earlier.rend() && depth > 0; ++line) {
    depth = std::min<std::size_t>(depth, line->quote_depth);
    const auto tag = tag_of(text, *line);
    if (tag && tag->is_authority() == is_authority && line->quote_depth == depth) return tag;
  }
  return std::nullopt;
}

/// A tag covers only quoted lines, so after writing `start` over `replaced` this quotes the rest of the paragraph too.
TextEdit quoting_edit(std::string_view text, std::span<const ChapterLine> paragraph, Span replaced, std::string start) {
  for (const ChapterLine& line : paragraph.subspan(1)) {
    if (line.role != ChapterLine::Role::Continuation) break;
    start.append(Span(replaced.end, line.content.begin).in(text)).append("> ");
    replaced.end = line.content.begin;
  }
  return {replaced, std::move(start)};
}

void report_unquoted_tag(Check& check, std::span<const ChapterLine> paragraph, const NearTag& tag) {
  const Span word = Span::at(paragraph.front().content.begin, tag.size);
  TextEdit edit = quoting_edit(check.text(), paragraph, word, fmt::format("> {}:", tag.meant));
  check.report(Code::AdviceNearTag, word, "A tag starts with `>`. Without it, this passage is ordinary Fixed text.")
      .fix(fmt::format("Change to `> {}:`", tag.meant), edit.span, std::move(edit.text), FixSafety::Safe);
}

/// "Write DELEGATED: before it" only talks about the tag.
bool reads_as_tag(std::string_view lead, std::string_view gap, bool is_quoted) {
  if (contains(gap, ">") || is_sentence_terminal(scalar_before(lead, lead.size()).value)) return true;
  return is_quoted && !gap.empty() &&
         !is_one_of(ascii_lower(after_last(lead, ' ')),
                    {"a", "an", "the", "as", "or", "and", "with", "word", "tag", "use", "write"});
}

/// `gap` is the blanks and quote markers before the tag's `word`, which includes its colon.
void report_joined_tag(Check& check, const std::vector<ChapterLine>& lines, std::size_t index, Span gap, Span word) {
  const std::string_view text = check.text();
  const ChapterLine& line = lines[index];
  const std::string_view name = before(word.in(text), ':');
  const bool is_ruleset = name == word_of(Tag::Kind::Ruleset);
  const auto covering = covering_tag(text, std::span(lines).first(index + 1), line.quote_depth, !is_ruleset);
  if (covering && covering->kind == Tag::Kind::Delegated && name == word_of(covering->kind)) return;
  Finding& finding = check.report(
      Code::AdviceNearTag, word,
      "A tag counts only at the start of a quoted line, so this passage {}. A formatter may have joined two lines.",
      is_ruleset ? "belongs to no ruleset of its own" : "keeps the authority of the text before it");
  if (!line.is_in_paragraph() || gap.begin <= without_list_markers(text, line).begin) return;

  // An empty line keeps a formatter from joining them again. A second tag of a kind needs a blockquote of its own.
  const std::string_view markers = Span(line.span.begin, line.content.begin).in(text);
  const bool stays_in_quote = line.quote_depth > 0 && !covering;
  const std::string start =
      fmt::format("{0}{1}{0}{2}", line_break_of(text), stays_in_quote ? markers.substr(0, markers.rfind('>') + 1) : "",
                  line.quote_depth > 0 ? markers : "> ");
  TextEdit edit =
      line.quote_depth > 0 ? TextEdit{gap, start} : quoting_edit(text, std::span(lines).subspan(index), gap, start);
  finding.fix("Move the tag to a line of its own", edit.span, std::move(edit.text), safe_if(!is_ruleset && !covering));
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
  if (!is_ruleset && covering_tag(text, std::span(lines).first(index), line.quote_depth, true)) return;
  const Span word = Span::at(line.content.begin, tag->size);
  check
      .report(Code::AdviceNearTag, word, "This is not a tag, so the passage {}. A tag is written exactly `{}:`.",
              is_ruleset ? "belongs to no ruleset of its own" : "is still Fixed", tag->meant)
      .fix(fmt::format("Change to `{}:`", tag->meant), word, fmt::format("{}:", tag->meant), FixSafety::Safe);
}

void check_joined_tags(Check& check, const std::vector<ChapterLine>& lines, std::size_t index, Span words) {
  const std::string_view text = check.text().substr(0, words.end);
  const ChapterLine& line = lines[index];
  for (std::size_t colon = text.find(':', words.begin); colon != kNotFound; colon = text.find(':', colon + 1)) {
    const Span word(skip_back_while(text, colon, is_word), colon + 1);
    if (word.begin == line.content.begin || !is_among(before(word.in(text), ':'), kTagWords)) continue;
    const std::string_view lead = Span(line.content.begin, word.begin).in(text);
    const std::size_t lead_size = skip_back_while(lead, lead.size(), [](char c) { return is_blank(c) || c == '>'; });
    if (!reads_as_tag(lead.substr(0, lead_size), lead.substr(lead_size), line.quote_depth > 0)) continue;
    // One is enough for a line, since its fix moves the rest.
    return report_joined_tag(check, lines, index, {line.content.begin + lead_size, word.begin}, word);
  }
}

}  // namespace opengdd
