#include "core/diff/authority.hpp"

#include <iterator>
#include <unordered_map>

#include "core/model/chapters.hpp"
#include "core/model/sentences.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct Statement {
  const File* file = nullptr;
  Sentence sentence;
  /// The anchor of the heading above it.
  std::string section;
  /// In lower case and joined by hyphens, which leaves out emphasis and punctuation.
  std::string words;
  /// The same statement in the other design.
  const Statement* partner = nullptr;

  bool is_fixed() const { return sentence.authority == kFixedAuthority; }
};

using Statements = std::vector<Statement>;

Statements statements_of(const Package& package) {
  Statements statements;
  for (const File* file : chapters_of(package)) {
    std::string section;
    for (Sentence& sentence : sentences_of(file->text())) {
      std::string words = anchor_of(sentence.text);
      if (sentence.is_heading) section = words;
      if (words.find_first_not_of('-') == kNotFound) continue;
      statements.push_back({file, std::move(sentence), section, std::move(words)});
    }
  }
  return statements;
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

/// From 0 to 1: the share of their words that two statements have in common.
double word_overlap(const Statement& a, const Statement& b) {
  std::vector<std::string_view> first = split(a.words, '-');
  std::vector<std::string_view> second = split(b.words, '-');
  std::sort(first.begin(), first.end());
  std::sort(second.begin(), second.end());
  std::vector<std::string_view> shared;
  std::set_intersection(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(shared));
  return static_cast<double>(2 * shared.size()) / static_cast<double>(first.size() + second.size());
}

/// Finds each single statement of `own` that is not Fixed a partner under the same heading of `other`.
void pair_reworded_statements(Statements& own, Statements& other) {
  constexpr double kLeastOverlap = 0.6;
  constexpr std::size_t kMostCandidates = 100;
  std::unordered_map<std::string_view, std::vector<Statement*>> by_section;
  for (Statement& statement : other) {
    if (statement.partner == nullptr) by_section[statement.section].push_back(&statement);
  }
  for (Statement& statement : own) {
    if (statement.partner != nullptr || statement.is_fixed()) continue;
    std::vector<Statement*>& candidates = by_section[statement.section];
    Statement* best = nullptr;
    double best_overlap = 0;
    for (Statement* candidate : std::span(candidates).first(std::min(candidates.size(), kMostCandidates))) {
      const double overlap = word_overlap(statement, *candidate);
      if (overlap > best_overlap) best = candidate;
      best_overlap = std::max(best_overlap, overlap);
    }
    if (best == nullptr || best_overlap < kLeastOverlap) continue;
    make_partners(statement, *best);
    std::erase(candidates, best);
  }
}

/// What became of a statement, if that is worth reporting. `if_single` says which design it is in.
std::optional<Difference> authority_difference(const Statement& statement, Difference::Kind if_single) {
  const std::string& authority = statement.sentence.authority;
  const bool is_new = if_single == Difference::Kind::Added;
  Difference difference{Difference::Subject::Authority, if_single};
  if (statement.partner == nullptr) {
    if (statement.is_fixed()) return std::nullopt;
  } else {
    if (!is_new || statement.partner->sentence.authority == authority) return std::nullopt;
    difference.kind = Difference::Kind::Changed;
    difference.before = statement.partner->sentence.authority;
  }
  (is_new ? difference.after : difference.before) = authority;
  difference.name = Excerpt::at(*statement.file, statement.sentence.span.begin, statement.sentence.text);
  return difference;
}

/// Neighbouring statements with the same fate make one passage.
void add_passages(const Statements& statements, Difference::Kind if_single, std::vector<Difference>& passages) {
  bool can_extend = false;
  for (const Statement& statement : statements) {
    const auto next = authority_difference(statement, if_single);
    if (next && can_extend && passages.back().before == next->before && passages.back().after == next->after &&
        passages.back().name.file == next->name.file) {
      passages.back().name.text += ' ' + next->name.text;
    } else if (next) {
      passages.push_back(*next);
    }
    can_extend = next.has_value();
  }
}

}  // namespace

std::vector<Difference> compare_authority(const Package& before, const Package& after) {
  Statements old = statements_of(before);
  Statements fresh = statements_of(after);
  // A sentence can occur twice, so the closest matches are made first.
  pair_equal_statements(old, fresh, [](const Statement& s) { return s.section + '\n' + s.sentence.authority; });
  pair_equal_statements(old, fresh, [](const Statement& s) { return s.section; });
  pair_equal_statements(old, fresh, [](const Statement& s) { return s.sentence.authority; });
  pair_equal_statements(old, fresh, [](const Statement&) { return std::string(); });
  pair_reworded_statements(fresh, old);
  pair_reworded_statements(old, fresh);

  std::vector<Difference> passages;
  add_passages(fresh, Difference::Kind::Added, passages);
  add_passages(old, Difference::Kind::Removed, passages);
  return passages;
}

}  // namespace opengdd
