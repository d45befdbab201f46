#include "core/diff/statements.hpp"

#include <unordered_map>

#include "core/diff/likeness.hpp"
#include "core/diff/sequences.hpp"
#include "core/model/chapters.hpp"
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

/// A run of `*` or `_` with a word on one side only. In `2 * 3`, `2*3`, `a_b` and a lone `*2` it is meant.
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

/// With the first line of each fence that says what it holds, as "```fantasy" does.
std::vector<Sentence> sentences_and_fences(std::string_view text) {
  std::vector<Sentence> sentences = sentences_of(text);
  for (const ChapterLine& line : lines_of(text)) {
    if (line.kind != ChapterLine::Kind::FenceOpener) continue;
    const std::string_view opener = without_list_markers(text, line).in(text);
    const std::string_view label = trim(opener.substr(run_length(opener, 0)));
    if (!label.empty())
      sentences.push_back({line.content, std::string(kPlainFence).append(label), std::string(kFixedAuthority)});
  }
  std::ranges::stable_sort(sentences, {}, &Sentence::span);
  return sentences;
}

void mark_rulesets(const File& chapter, std::span<Statement> statements) {
  for (const Passage& passage : passages_of(chapter)) {
    if (passage.tag != Tag::Kind::Ruleset) continue;
    const Span span = passage.place.span;
    auto inside = std::ranges::partition_point(
        statements, [&](const Statement& each) { return each.sentence.span.begin < span.begin; });
    for (; inside != statements.end() && inside->sentence.span.begin < span.end; ++inside) inside->ruleset = passage.id;
  }
}

void make_partners(Statement& a, Statement& b) {
  a.partner = &b;
  b.partner = &a;
}

/// Pairs, in order, the single statements that have the same letters and the same `context`.
void pair_equal_statements(Statements& before, Statements& after, std::string (*context)(const Statement&)) {
  const auto key_of = [&](const Statement& statement) {
    std::string letters = statement.words;
    std::erase(letters, '-');
    return letters + '\n' + context(statement);
  };
  // The last of each list is the earliest.
  std::unordered_map<std::string, std::vector<Statement*>> waiting;
  for (auto old = before.rbegin(); old != before.rend(); ++old) {
    if (old->partner == nullptr) waiting[key_of(*old)].push_back(&*old);
  }
  for (Statement& fresh : after) {
    const auto same = fresh.partner == nullptr ? waiting.find(key_of(fresh)) : waiting.end();
    if (same == waiting.end() || same->second.empty()) continue;
    make_partners(fresh, *same->second.back());
    same->second.pop_back();
  }
}

/// The statements that are still single, in order, by something that they have in common.
using Singles = std::map<std::string, std::vector<Statement*>>;

Singles singles_by(Statements& statements, std::string (*key_of)(const Statement&)) {
  Singles singles;
  for (Statement& statement : statements) {
    if (statement.partner == nullptr) singles[key_of(statement)].push_back(&statement);
  }
  return singles;
}

std::string section_of(const Statement& statement) { return statement.section; }
std::string no_context(const Statement& /*statement*/) { return ""; }

/// By the pair of statements that they follow.
Singles singles_by_place(Statements& statements, bool are_new) {
  Singles singles;
  std::string place;
  const File* file = nullptr;
  for (Statement& statement : statements) {
    if (std::exchange(file, statement.file) != statement.file) place = file->path;
    if (statement.partner == nullptr) {
      singles[place].push_back(&statement);
    } else {
      const Statement& fresh = are_new ? statement : *statement.partner;
      place = fmt::format("{}:{}", fresh.file->path, fresh.sentence.span.begin);
    }
  }
  return singles;
}

Traits word_traits(const Statement& statement) {
  const std::vector<std::string_view> words = split(statement.words, '-');
  return Traits({words.begin(), words.end()});
}

/// Gives each of `own` the one of `others` that shares the most words with it.
void pair_alike(const std::vector<Statement*>& own, const std::vector<Statement*>& others, double least_likeness) {
  constexpr std::size_t kMostCandidates = 100;
  std::vector<std::pair<Statement*, Traits>> candidates;
  auto next = others.begin();
  for (Statement* statement : own) {
    for (; next != others.end() && candidates.size() < kMostCandidates; ++next)
      candidates.emplace_back(*next, word_traits(**next));
    if (candidates.empty()) return;
    const Traits traits = word_traits(*statement);
    const auto likeness = [&](const auto& candidate) { return traits.likeness(candidate.second); };
    const auto best = std::ranges::max_element(candidates, {}, likeness);
    if (likeness(*best) < least_likeness) continue;
    make_partners(*statement, *best->first);
    candidates.erase(best);
  }
}

constexpr double kMostWordsKept = 0.6;
constexpr double kSomeWordsKept = 0.3;

void pair_alike(const Singles& own, Singles others, double least_likeness) {
  for (const auto& [key, statements] : own) pair_alike(statements, others[key], least_likeness);
}

void pair_tagged_statements(Statements& own, Statements& others) {
  Singles tagged = singles_by(own, section_of);
  for (auto& [section, statements] : tagged)
    std::erase_if(statements, [](const Statement* each) { return each->is_fixed(); });
  pair_alike(tagged, singles_by(others, section_of), kMostWordsKept);
}

/// Where one statement took the place of one other.
void pair_replacements(const Singles& own, Singles others) {
  for (const auto& [place, statements] : own) {
    if (statements.size() != 1 || others[place].size() != 1) continue;
    Statement& a = *statements.front();
    Statement& b = *others[place].front();
    if (a.sentence.is_heading == b.sentence.is_heading && a.sentence.authority == b.sentence.authority)
      make_partners(a, b);
  }
}

/// Drops the runs of statements that are only cut up differently, as the lines of a fence are when it is wrapped again.
void settle_rewrapped(const Singles& own, Singles others) {
  const auto joined = [](const std::vector<Statement*>& statements) {
    std::string text;
    for (const Statement* statement : statements) text += statement->sentence.text + ' ';
    return plain_wording(text);
  };
  for (const auto& [place, statements] : own) {
    const std::vector<Statement*>& rivals = others[place];
    if (rivals.empty() || joined(statements) != joined(rivals)) continue;
    for (Statement* statement : statements) statement->partner = statement;
    for (Statement* statement : rivals) statement->partner = statement;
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
    std::string section;
    for (Sentence& sentence : sentences_and_fences(file->text())) {
      // A fence's label is no prose, and so has no authority.
      std::string words = sentence.text.starts_with(kPlainFence) ? "" : anchor_of(sentence.text);
      std::string wording = plain_wording(sentence.text);
      if (sentence.is_heading) section = words;
      if (wording.empty() || is_table_rule(sentence.text) ||
          test_blocks.contains({file, block_at(*file, sentence.span.end)}))
        continue;
      statements.push_back({file, std::move(sentence), section, std::move(words), std::move(wording)});
    }
    mark_rulesets(*file, std::span(statements).subspan(first));
    mark_sequences(*file, std::span(statements).subspan(first));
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
  pair_equal_statements(before, after, [](const Statement& s) { return s.section + '\n' + s.sentence.authority; });
  pair_equal_statements(before, after, section_of);
  pair_equal_statements(before, after, [](const Statement& s) { return s.sentence.authority; });
  pair_equal_statements(before, after, no_context);
  pair_tagged_statements(after, before);
  pair_tagged_statements(before, after);
}

void pair_remaining_statements(Statements& before, Statements& after) {
  settle_rewrapped(singles_by_place(after, true), singles_by_place(before, false));
  pair_alike(singles_by(after, section_of), singles_by(before, section_of), kMostWordsKept);
  pair_alike(singles_by_place(after, true), singles_by_place(before, false), kSomeWordsKept);
  pair_alike(singles_by(after, no_context), singles_by(before, no_context), kMostWordsKept);
  pair_replacements(singles_by_place(after, true), singles_by_place(before, false));
}

}  // namespace opengdd
