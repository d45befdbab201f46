#include "core/ide/actions/key_names.hpp"

#include <algorithm>

#include "core/index/paths.hpp"
#include "core/model/markdown_tables.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/text/strings.hpp"
#include "core/text/words.hpp"

namespace opengdd {
namespace {

using NameWords = std::vector<std::string>;

bool is_filler(std::string_view word) {
  static const std::vector<std::string_view> kFillers = split(
      "a an the of for to in on at by is are be was has have had it its and or but so with from after before every "
      "each up than that this then when while if only per can may will about most least more less as all once never "
      "no not back below above under over within between around away you your they their there also just into out "
      "lasts takes brings worth delegated personalization md json",
      ' ');
  return word.size() < 2 || !consists_of(word, is_lower) || is_among(word, kFillers);
}

/// Each as an id, without the `'s` of an owner. A word that gives none is empty.
NameWords words_in(std::string_view text) {
  NameWords words;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = skip_while(text, begin, [](char c) { return is_alpha(c) || !is_ascii(c); });
    const std::string_view word = Span(begin, end).in(text);
    if (!word.empty()) words.push_back(faithful_id_from(word.substr(0, word.find("’")), OtherScripts::Drop));
    begin = end + 1;
  }
  return words;
}

/// The words that could be part of a name.
NameWords telling(NameWords words) {
  std::erase_if(words, [](const std::string& word) { return is_filler(word); });
  return words;
}

std::optional<std::string> family_in(std::string_view title) {
  const NameWords words = telling(words_in(title));
  return !words.empty() && is_legal_key(words.front() + ".x") ? std::optional(words.front()) : std::nullopt;
}

bool is_same_noun(std::string_view a, std::string_view b) {
  const auto singular = [](std::string_view word) {
    return word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
  };
  return singular(a) == singular(b);
}

/// What "at most" and the like make of a number.
std::string_view qualifier_in(const NameWords& words) {
  const std::string text = ' ' + join(words, " ") + ' ';
  const auto has = [&](std::string_view phrase) { return contains(text, phrase); };
  const bool is_denied = has(" never ") || has(" no ") || has(" not ");
  if (has(" at least ") || (is_denied && has(" less than "))) return "min";
  if (has(" at most ") || has(" up to ") || text.ends_with(" holds ") || (is_denied && has(" more than ")))
    return "max";
  return text.ends_with(" every ") ? "interval" : "";
}

/// The words up to the next mark of punctuation or number.
NameWords phrase_at(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongestPhrase = 80;
  const std::string_view rest = text.substr(offset, kLongestPhrase);
  return words_in(rest.substr(0, rest.find_first_of(".,;:!?|`()0123456789")));
}

/// What is counted: "36 berry bushes", "9 bells of light", "4 of gloam".
struct Counted {
  NameWords nouns;
  std::string owner;
};

Counted counted_in(const NameWords& phrase, bool has_unit) {
  Counted counted;
  std::size_t next = 0;
  for (; !has_unit && next < std::min<std::size_t>(phrase.size(), 2) && !is_filler(phrase[next]); ++next)
    counted.nouns.push_back(phrase[next]);
  if (next + 1 < phrase.size() && phrase[next] == "of" && !is_filler(phrase[next + 1]))
    counted.owner = phrase[next + 1];
  return counted;
}

/// Names the numbers of a paragraph in turn, since a clause often leaves out what the one before it said.
class SentenceNamer {
 public:
  SentenceNamer(std::string_view text, std::string_view family) : text_(text), family_(family) {}

  NameWords name(const WrittenNumber& number) {
    if (!number.role.empty() && number.end == read_end_) return with_role(number);
    const std::string_view gap = Span(std::min<std::size_t>(read_end_, number.span.begin), number.span.begin).in(text_);
    const std::size_t stop = gap.find_last_of(".;!?`");
    if (stop != kNotFound) sentence_ = {};
    const std::size_t comma = gap.find_last_of(".;!?`,(");
    const NameWords phrase = phrase_at(text_, number.end);
    Counted counted = counted_in(phrase, !number.unit.empty() && number.unit != "percent");
    const NameWords clause = clause_in(gap.substr(comma + 1), comma == kNotFound && read_end_ > 0);
    const std::string_view qualifier = qualifier_in(clause);

    const bool lacks_unit = number.unit.empty() && counted.nouns.empty() && counted.owner.empty();
    words_ = lead_of(clause, qualifier, lacks_unit ? sentence_.unit : "");
    if (!lacks_unit) sentence_.unit = number.unit;
    if (words_.empty() && qualifier.empty() && counted.nouns.empty() && counted.owner.empty())
      words_ = first_two(own_words(phrase));
    if (words_.size() > 1 && counted.nouns.size() > 1) words_.pop_back();
    if (!qualifier.empty()) words_.emplace_back(qualifier);
    if (!counted.owner.empty()) words_.push_back(counted.owner);
    words_.insert(words_.end(), counted.nouns.begin(), counted.nouns.end());
    counted_ = std::move(counted);
    read_end_ = number.end;
    return with_role(number);
  }

 private:
  NameWords with_role(const WrittenNumber& number) const {
    NameWords words = words_;
    if (!number.role.empty()) words.emplace_back(number.role);
    return words;
  }

  static NameWords first_two(NameWords words) {
    words.resize(std::min<std::size_t>(words.size(), 2));
    return words;
  }

  NameWords own_words(const NameWords& all) const {
    NameWords words = telling(all);
    std::erase_if(words, [&](const std::string& word) { return is_same_noun(word, family_) || word == "holds"; });
    return words;
  }

  /// Without what still belongs to the number before it.
  NameWords clause_in(std::string_view text, bool follows_number) const {
    NameWords words = words_in(text);
    if (!follows_number) return words;
    // "16 bells of 30 seconds"
    if (words.size() == 2 && words.back() == "of" && words.front().ends_with('s'))
      return {words.front().substr(0, words.front().size() - 1)};
    const auto joint = std::find_if(words.rbegin(), words.rend(), [](const std::string& word) {
      return is_one_of(word, {"and", "or", "but"});
    });
    const auto own =
        joint != words.rend() ? joint.base() : words.begin() + std::min(std::ssize(counted_.nouns), std::ssize(words));
    return {own, words.end()};
  }

  /// `spare_unit` is that of an earlier number, when this one has none.
  NameWords lead_of(const NameWords& clause, std::string_view qualifier, const std::string& spare_unit) {
    NameWords lead = own_words(clause);
    NameWords& subject = sentence_.subject;
    // "then every 5 days", "after 60 seconds of howling"
    if (lead.empty() && !clause.empty() && is_one_of(clause.front(), {"then", "after"})) return {};
    if (lead.empty()) return sentence_.is_verb_shared ? NameWords{subject.back()} : subject;
    if (lead.size() > 2) lead.erase(lead.begin(), lead.end() - 2);
    // "A snack restores 13, a plate 26", "Berries regrow in 3 days, reeds in 2"
    const bool lacks_verb = lead.size() == 1 && subject.size() == 2 && qualifier.empty() &&
                            (is_one_of(clause.front(), {"a", "an", "the"}) || !spare_unit.empty());
    sentence_.is_verb_shared = lacks_verb;
    if (lacks_verb) lead.push_back(subject.back());
    if (subject.empty() || lead.size() == 2) subject = lead;
    if (lacks_verb && !spare_unit.empty() && !spare_unit.starts_with("percent")) lead.push_back(spare_unit);
    return lead;
  }

  struct SentenceSoFar {
    /// A noun, or a noun and its verb.
    NameWords subject;
    bool is_verb_shared = false;
    std::string unit;
  };

  std::string_view text_;
  std::string_view family_;
  SentenceSoFar sentence_;
  // Of the number before.
  NameWords words_;
  Counted counted_;
  std::size_t read_end_ = 0;
};

/// The row's first cell, and the column's title.
NameWords cell_name(std::string_view row, std::string_view titles, const WrittenNumber& number) {
  constexpr std::size_t kMostWords = 2;
  const auto column = static_cast<std::size_t>(std::ranges::count(row.substr(0, number.span.begin), '|'));
  const std::vector<std::string_view> columns = split(titles, '|');
  NameWords words;
  for (const std::string_view cell : {before(after(row, '|'), '|'), column < columns.size() ? columns[column] : ""}) {
    NameWords own = telling(words_in(cell));
    std::erase(own, "value");
    own.resize(std::min(own.size(), kMostWords));
    words.insert(words.end(), own.begin(), own.end());
  }
  if (!number.role.empty()) words.emplace_back(number.role);
  return words;
}

}  // namespace

std::string family_for(const ChapterTree& chapter, std::size_t offset) {
  for (const ChapterTree::Node* node = &chapter.node_at(offset); node != nullptr; node = node->parent) {
    if (const auto family = family_in(before(node->title, '['))) return *family;
  }
  return family_in(stem_of(chapter.file().path)).value_or("game");
}

std::vector<std::string> stems_for(const File& chapter, Span block, const std::vector<WrittenNumber>& numbers,
                                   std::string_view family) {
  const std::string_view text = block.in(chapter.text());
  const std::string_view titles = text.starts_with('|') ? titles_above(chapter.buffer, block.begin) : "";
  SentenceNamer namer(text, family);
  std::vector<std::string> stems;
  stems.reserve(numbers.size());
  for (const WrittenNumber& number : numbers) {
    NameWords words = titles.empty() ? namer.name(number) : cell_name(text, titles, number);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    std::erase_if(words,
                  [&](const std::string& word) { return word == number.unit || (word == family && words.size() > 1); });
    stems.push_back(join(words, "_"));
  }
  return stems;
}

}  // namespace opengdd
