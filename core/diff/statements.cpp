#include "core/diff/statements.hpp"

#include <unordered_map>

#include "core/diff/sequences.hpp"
#include "core/diff/similarity.hpp"
#include "core/model/chapters.hpp"
#include "core/model/formulas.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kPlainFence = "```";

/// Chinese and Japanese have no blanks between words, so there a blank is only where a line was wrapped.
bool needs_blanks(char32_t letter) {
  constexpr char32_t kFirstOfEastAsia = 0x2E80;
  constexpr char32_t kFirstOfHangul = 0xAC00;
  constexpr char32_t kLastOfHangul = 0xD7AF;
  const bool is_hangul = kFirstOfHangul <= letter && letter <= kLastOfHangul;
  return (is_letter(letter) || is_numeral(letter)) && (letter < kFirstOfEastAsia || is_hangul);
}

/// A run of `*` or `_` with a word on one side only. In `2 * 3`, `2*3`, `a_b` and a lone `*2` it is text.
bool is_emphasis(std::string_view text, Span run) {
  const auto is_gap = [](char c) { return c == '\0' || is_blank(c); };
  const auto is_in_word = [](char c) { return is_alnum(c) || !is_ascii(c); };
  const char left = peek(text, run.begin - std::size_t{1});
  const char right = peek(text, run.end);
  if (is_digit(right) && run.in(text) == "*" && text.find('*') == text.rfind('*')) return false;
  return !(is_gap(left) && is_gap(right)) && !(is_in_word(left) && is_in_word(right));
}

/// The `|---|:-:|` under a table's titles.
bool is_table_rule(std::string_view text) {
  return contains(text, "-") && consists_of(text, [](char c) { return contains("|-: \t", {&c, 1}); });
}

/// The sentences, and the opener of each fence that has a label, as "```fantasy" does.
std::vector<Sentence> sentences_and_fences(const ChapterTree& chapter) {
  const std::string_view text = chapter.visible().text();
  std::vector<Sentence> sentences = sentences_of(chapter);
  for (const ChapterLine& line : chapter.lines()) {
    if (line.kind != ChapterLine::Kind::FenceOpener) continue;
    const std::string_view opener = without_list_markers(text, line).in(text);
    const std::string_view label = trim(opener.substr(run_length(opener, 0)));
    if (label.empty()) continue;
    sentences.push_back({chapter.visible().to_source(line.content), std::string(kPlainFence).append(label),
                         std::string(kFixedAuthority)});
  }
  std::ranges::stable_sort(sentences, {}, &Sentence::span);
  return sentences;
}

void match_statements(Statement& a, Statement& b) {
  a.match = &b;
  b.match = &a;
}

/// Tells prose, code, a fence's label and each HTML tag apart. None of them is a rewording of another.
std::string form_of_statement(const Statement& statement) {
  const std::string_view text = statement.sentence.text;
  if (statement.is_verbatim) return "code";
  if (statement.has_words()) return "";
  if (text.starts_with('<')) return ascii_lower(text.substr(0, skip_while(text, 2, is_alnum)));
  return text.starts_with(kPlainFence) ? "label" : "";
}

/// What stays when only its punctuation changes, or the size of a picture.
std::string gist_of(const Statement& statement) {
  std::string gist = statement.words;
  std::erase(gist, '-');
  if (gist.empty()) {
    const std::string_view text = statement.sentence.text;
    const std::string_view source = text.substr(std::min(ascii_lower(text).find("src="), text.size()));
    gist = source.empty() ? statement.wording : std::string(before(before(source, ' '), '>'));
  }
  return fmt::format("{}\n{}\n", form_of_statement(statement), gist);
}

/// Pairs, in order, the unmatched statements that have the same key.
void pair_equal_statements(Statements& before, Statements& after, std::string (*key_of)(const Statement&)) {
  // The last of each list is the earliest.
  std::unordered_map<std::string, std::vector<Statement*>> waiting;
  for (auto old = before.rbegin(); old != before.rend(); ++old) {
    if (old->match == nullptr) waiting[key_of(*old)].push_back(&*old);
  }
  for (Statement& fresh : after) {
    const auto same = fresh.match == nullptr ? waiting.find(key_of(fresh)) : waiting.end();
    if (same == waiting.end() || same->second.empty()) continue;
    match_statements(fresh, *same->second.back());
    same->second.pop_back();
  }
}

/// The statements that have no match yet, in order, grouped by a key.
using Unmatched = std::map<std::string, std::vector<Statement*>>;

Unmatched unmatched_by(Statements& statements, std::string (*key_of)(const Statement&)) {
  Unmatched unmatched;
  for (Statement& statement : statements) {
    if (statement.match == nullptr) unmatched[key_of(statement)].push_back(&statement);
  }
  return unmatched;
}

std::string section_of(const Statement& statement) { return statement.section; }
std::string no_context(const Statement& /*statement*/) { return ""; }

/// Grouped by the last matched statement before them, which is the same key in both designs.
Unmatched unmatched_by_place(Statements& statements, bool are_new) {
  Unmatched unmatched;
  std::string place;
  const File* file = nullptr;
  for (Statement& statement : statements) {
    if (std::exchange(file, statement.file) != statement.file) place = file->path;
    if (statement.match == nullptr) {
      unmatched[place].push_back(&statement);
    } else {
      const Statement& fresh = are_new ? statement : *statement.match;
      place = fmt::format("{}:{}", fresh.file->path, fresh.sentence.span.begin);
    }
  }
  return unmatched;
}

/// Without words of its own, those inside its tags, or else the marks of a drawing.
TokenBag word_tokens(const Statement& statement) {
  std::string text = statement.has_words() ? statement.words : statement.sentence.text;
  std::vector<std::string> tokens;
  if (!statement.has_words() && std::ranges::none_of(text, is_alnum)) {
    std::ranges::transform(text, std::back_inserter(tokens), [](char mark) { return std::string(1, mark); });
    return TokenBag(std::move(tokens));
  }
  if (!statement.has_words()) std::ranges::replace_if(text, std::not_fn(is_alnum), '-');
  for (const std::string_view word : split(text, '-')) {
    if (!word.empty()) tokens.emplace_back(word);
  }
  return TokenBag(std::move(tokens));
}

/// Pairs each of `own` with the one of `others` that shares the most words with it.
void pair_similar(const std::vector<Statement*>& own, const std::vector<Statement*>& others, double least_similarity) {
  constexpr std::size_t kMostCandidates = 100;
  std::vector<std::pair<Statement*, TokenBag>> candidates;
  auto next = others.begin();
  for (Statement* statement : own) {
    for (; next != others.end() && candidates.size() < kMostCandidates; ++next)
      candidates.emplace_back(*next, word_tokens(**next));
    if (candidates.empty()) return;
    const TokenBag tokens = word_tokens(*statement);
    const std::string form = form_of_statement(*statement);
    const auto similarity = [&](const auto& candidate) {
      return form_of_statement(*candidate.first) == form ? tokens.similarity(candidate.second) : 0;
    };
    const auto best = std::ranges::max_element(candidates, {}, similarity);
    if (similarity(*best) < least_similarity) continue;
    match_statements(*statement, *best->first);
    candidates.erase(best);
  }
}

constexpr double kMostWordsKept = 0.6;
constexpr double kSomeWordsKept = 0.3;

void pair_similar(const Unmatched& own, Unmatched others, double least_similarity) {
  for (const auto& [key, statements] : own) pair_similar(statements, others[key], least_similarity);
}

void pair_tagged_statements(Statements& own, Statements& others) {
  Unmatched tagged = unmatched_by(own, section_of);
  for (auto& [section, statements] : tagged)
    std::erase_if(statements, [](const Statement* each) { return each->is_fixed(); });
  pair_similar(tagged, unmatched_by(others, section_of), kMostWordsKept);
}

/// Pairs two statements that are each the only unmatched one at their place.
void pair_replacements(const Unmatched& own, Unmatched others) {
  for (const auto& [place, statements] : own) {
    if (statements.size() != 1 || others[place].size() != 1) continue;
    Statement& a = *statements.front();
    Statement& b = *others[place].front();
    if (a.sentence.is_heading == b.sentence.is_heading && a.sentence.authority == b.sentence.authority &&
        form_of_statement(a) == form_of_statement(b))
      match_statements(a, b);
  }
}

/// Finds runs with the same text that are only split differently, as a rewrapped fantasy block is. Each statement in
/// them becomes its own match, and so is no difference. In code, where a line ends is one.
void match_rewrapped(const Unmatched& own, Unmatched others) {
  const auto joined = [](const std::vector<Statement*>& statements) {
    std::string text;
    for (const Statement* statement : statements) text += statement->sentence.text + ' ';
    return plain_wording(text);
  };
  for (const auto& [place, statements] : own) {
    const std::vector<Statement*>& counterparts = others[place];
    if (counterparts.empty() || std::ranges::any_of(statements, &Statement::is_verbatim) ||
        joined(statements) != joined(counterparts))
      continue;
    for (Statement* statement : statements) statement->match = statement;
    for (Statement* statement : counterparts) statement->match = statement;
  }
}

}  // namespace

std::string plain_wording(std::string_view sentence) {
  std::string plain;
  bool is_in_code = false;
  bool follows_blank = false;
  for (std::size_t offset = 0; offset < sentence.size();) {
    const Scalar scalar = scalar_at(sentence, offset);
    const char first = sentence[offset];
    const bool is_mark = !is_in_code && (first == '*' || first == '_');
    const Span next = Span::at(offset, is_mark ? run_length(sentence, offset) : scalar.size);
    offset = next.end;
    const bool is_escape = first == '\\' && !is_in_code && !is_alnum(peek(sentence, offset));
    if (first == '`') is_in_code = !is_in_code;
    if (is_white_space(scalar.value)) {
      follows_blank = true;
    } else if (!is_escape && !(is_mark && is_emphasis(sentence, next))) {
      if (std::exchange(follows_blank, false) && needs_blanks(scalar.value) &&
          needs_blanks(scalar_before(plain, plain.size()).value))
        plain += ' ';
      plain += next.in(sentence);
    }
  }
  return plain;
}

Statements statements_of(const Design& design, const std::vector<Test>& left_out) {
  std::set<std::pair<const File*, Span>> test_blocks;
  for (const Test& test : left_out)
    test_blocks.emplace(&test.place.file(), block_at(test.place.file(), test.place.in_file().end));
  Statements statements;
  for (const File* file : chapters_of(design)) {
    const std::size_t first = statements.size();
    const ChapterTree tree(*file);
    std::map<std::size_t, std::size_t> formulas;
    for (const WrittenFormula& each : formulas_in(design, *file, {0, file->text().size()})) {
      if (!each.line->name.empty()) formulas[each.place.in_file().end] = each.place.in_file().begin;
    }
    for (Sentence& sentence : sentences_and_fences(tree)) {
      // A fence's label is no prose, and so has no authority.
      std::string words = sentence.text.starts_with(kPlainFence) ? "" : anchor_of(sentence.text);
      std::string wording = plain_wording(sentence.text);
      const auto formula = formulas.upper_bound(sentence.span.begin);
      const bool is_formula = formula != formulas.end() && formula->second < sentence.span.end;
      if (wording.empty() || is_formula || is_table_rule(sentence.text) ||
          test_blocks.contains({file, block_at(*file, sentence.span.end)}))
        continue;
      const ChapterTree::Node& node = tree.node_at(sentence.span.begin);
      statements.push_back({file, std::move(sentence),
                            node.section() == nullptr ? "" : anchor_of(node.section()->title), std::move(words),
                            std::move(wording), node.ruleset() == nullptr ? std::string_view() : node.ruleset()->id});
    }
    mark_sequences(tree, std::span(statements).subspan(first));
  }
  return statements;
}

void pair_statements(Statements& before, Statements& after) {
  // A sentence can occur twice, so the closest matches are made first.
  pair_equal_statements(before, after, [](const Statement& s) {
    return fmt::format("{}\n{}\n{}\n{}", s.section, s.sentence.authority, s.ruleset, s.wording);
  });
  pair_equal_statements(before, after, [](const Statement& s) {
    return fmt::format("{}\n{}\n{}", s.sentence.authority, s.ruleset, s.wording);
  });
  pair_equal_statements(before, after,
                        [](const Statement& s) { return gist_of(s) + s.section + '\n' + s.sentence.authority; });
  pair_equal_statements(before, after, [](const Statement& s) { return gist_of(s) + s.section; });
  pair_equal_statements(before, after, [](const Statement& s) { return gist_of(s) + s.sentence.authority; });
  pair_equal_statements(before, after, gist_of);
  pair_tagged_statements(after, before);
  pair_tagged_statements(before, after);
}

void pair_remaining_statements(Statements& before, Statements& after) {
  match_rewrapped(unmatched_by_place(after, true), unmatched_by_place(before, false));
  pair_similar(unmatched_by(after, section_of), unmatched_by(before, section_of), kMostWordsKept);
  pair_similar(unmatched_by_place(after, true), unmatched_by_place(before, false), kSomeWordsKept);
  pair_similar(unmatched_by(after, no_context), unmatched_by(before, no_context), kMostWordsKept);
  pair_replacements(unmatched_by_place(after, true), unmatched_by_place(before, false));
}

}  // namespace opengdd
