#include "core/ide/actions/prose_numbers.hpp"

#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/model/chapters.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// A number that stands alone among the words of a line, outside headings and a tag's id.
struct ProseNumber {
  Span span;
  Span line;
};

Span number_around(std::string_view text, std::size_t offset) {
  const std::size_t begin = skip_back_while(text, offset, is_address_char);
  std::size_t end = skip_while(text, begin, is_address_char);
  while (end > begin && text[end - 1] == '.') --end;
  const std::string_view word = Span(begin, end).in(text);
  const auto joins_digits = [](char c) { return c == ',' || c == ':'; };
  const auto is_glue = [](char c) { return contains("#/\\@^`", {&c, 1}); };
  const bool is_part_of_more = (joins_digits(peek(text, end)) && is_digit(peek(text, end + 1))) ||
                               (joins_digits(peek(text, begin - 1)) && is_digit(peek(text, begin - 2))) ||
                               is_glue(peek(text, begin - 1)) || (is_glue(peek(text, end)) && text[end] != '/');
  return is_number(word) && std::isfinite(parse_number(word)) && !is_part_of_more ? Span(begin, end) : Span();
}

std::optional<ProseNumber> prose_number_at(const File& file, std::size_t offset) {
  const Span number = is_chapter(file) ? number_around(file.text(), offset) : Span();
  if (number.empty()) return std::nullopt;
  const Span block = block_at(file, number.end);
  const Span local(number.begin - block.begin, number.end - block.begin);
  const std::string_view text = block.in(file.text());
  const std::vector<ChapterLine> lines = lines_of(text);
  const auto holds_number = [&](const Inline& part) {
    return part.kind == Inline::Kind::Words && part.span.covers(local);
  };
  if (std::ranges::none_of(inlines_of(text, lines, code_spans(text, lines)), holds_number)) return std::nullopt;
  const auto line = std::ranges::find_if(lines, [&](const ChapterLine& each) { return each.content.covers(local); });
  const auto tag = tag_of(text, *line);
  const bool is_tag_id = tag && tag->kind != Tag::Kind::Delegated && tag->id.covers(local);
  const bool is_underlined = line + 1 != lines.end() && line[1].role == ChapterLine::Role::Rule;
  if (line->role == ChapterLine::Role::Heading || is_underlined || is_tag_id) return std::nullopt;
  return ProseNumber{number, line->content.shifted(block.begin)};
}

/// The words that could be part of a name, in lower case.
std::vector<std::string> telling_words(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = skip_while(text, begin, [](char c) { return is_alpha(c) || !is_ascii(c); });
    std::string word = ascii_lower(Span(begin, end).in(text));
    const bool is_filler = is_one_of(
        word, {"an",   "the",  "of",   "for",  "to",  "in",   "on",    "at",    "by",    "is",   "are", "be",   "has",
               "have", "it",   "its",  "and",  "or",  "with", "from",  "after", "every", "each", "up",  "than", "that",
               "this", "then", "when", "only", "per", "can",  "about", "most",  "least", "as",   "md",  "json"});
    if (word.size() > 1 && !is_filler && consists_of(word, is_lower)) words.push_back(std::move(word));
    begin = end + 1;
  }
  return words;
}

/// The first telling word of the nearest heading above, or else of the chapter's name.
std::string family_for(const File& file, std::size_t offset) {
  for (std::size_t end = offset + 1; end > 0; end = block_at(file, end).begin) {
    const std::string_view block = block_at(file, end).in(file.text());
    const auto words = telling_words(block.starts_with('#') ? before(block.substr(0, line_end(block, 0)), '[') : "");
    if (!words.empty() && is_legal_key(words.front() + ".x")) return words.front();
  }
  const auto words = telling_words(stem_of(file.path));
  return !words.empty() && is_legal_key(words.front() + ".x") ? words.front() : "game";
}

/// "A landing stuns for 0.35 seconds", under "Dash", gives `dash.landing_stuns_seconds`.
std::string key_for(const View& view, const File& file, const ProseNumber& number) {
  constexpr std::string_view kClauseEnds = ".,;:|`()";
  const std::string family = family_for(file, number.span.begin);
  const std::string_view lead = Span(number.line.begin, number.span.begin).in(file.text());
  const std::string_view tail = trim(Span(number.span.end, number.line.end).in(file.text()));
  std::vector<std::string> words = telling_words(lead.substr(lead.find_last_of(kClauseEnds) + 1));
  std::erase(words, family);
  if (words.size() > 2) words.erase(words.begin(), words.end() - 2);
  const auto unit = telling_words(tail.starts_with('%') ? "percent" : tail.substr(0, skip_while(tail, 0, is_alpha)));
  words.insert(words.end(), unit.begin(), unit.end());

  const std::string key = owned_name(family, words.empty() ? "value" : join(words, "_"));
  std::string unused = key;
  for (int suffix = 2; find_key(view, unused) != nullptr; ++suffix) unused = fmt::format("{}_{}", key, suffix);
  return unused;
}

/// Those whose first part is a word of the line come first.
std::vector<std::string_view> keys_holding(const View& view, double number, std::string_view line) {
  constexpr std::size_t kMostOffered = 3;
  std::vector<std::string_view> keys;
  for (const std::string_view key : full_ids(view, kKindOf<names::Key>)) {
    if (find_key(view, key)->number == number && is_legal_key(key)) keys.push_back(key);
  }
  const std::string lower = ascii_lower(shortened(line, 2000));
  std::stable_partition(keys.begin(), keys.end(),
                        [&](std::string_view key) { return contains(lower, before(key, '.')); });
  keys.resize(std::min(keys.size(), kMostOffered));
  return keys;
}

}  // namespace

void offer_number_refactorings(ActionList& actions, Span range) {
  const File& file = actions.file();
  const auto number = prose_number_at(file, range.begin);
  if (!number) return;
  const std::string written(number->span.in(file.text()));
  const auto citing = [&](std::string_view key) { return TextEdit{number->span, fmt::format("`{}`", key)}; };
  for (const std::string_view key :
       keys_holding(actions.design(), parse_number(written), number->line.in(file.text()))) {
    actions.refactor(Action::Kind::Rewrite, fmt::format("Cite `{}`, which holds {}", key, written),
                     Change::of(file.path, citing(key)));
  }
  const std::string key = key_for(actions.design(), file, *number);
  if (auto change = add_entries(actions.editor(), Table::Values, {{key, written}})) {
    actions.refactor(Action::Kind::Extract, fmt::format("Extract to tuning value `{}`", key),
                     change->add(file.path, citing(key)));
  }
}

}  // namespace opengdd
