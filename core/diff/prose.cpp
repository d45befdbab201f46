#include "core/diff/prose.hpp"

#include "core/diff/data.hpp"
#include "core/diff/sequences.hpp"
#include "core/diff/statements.hpp"
#include "core/model/chapters.hpp"

namespace opengdd {
namespace {

Excerpt excerpt_of(const Statement& statement) {
  return Excerpt::at(*statement.file, statement.sentence.span.begin, statement.sentence.text);
}

/// How a statement's authority changed, if it did. `if_unmatched` is Added for the new design, and Removed for the old.
std::optional<Difference> authority_difference(const Statement& statement, Difference::Kind if_unmatched) {
  const std::string& authority = statement.sentence.authority;
  const bool is_new = if_unmatched == Difference::Kind::Added;
  Difference difference{Difference::Subject::Authority, if_unmatched};
  if (statement.match == nullptr) {
    if (statement.is_fixed()) return std::nullopt;
  } else {
    if (!is_new || statement.match->sentence.authority == authority) return std::nullopt;
    difference.kind = Difference::Kind::Changed;
    difference.before = statement.match->sentence.authority;
  }
  (is_new ? difference.after : difference.before) = authority;
  difference.name = excerpt_of(statement);
  return difference;
}

/// Neighbouring statements with the same change of authority are reported as one passage.
void add_authority(const Statements& statements, Difference::Kind if_unmatched, std::vector<Difference>& passages) {
  bool can_extend = false;
  for (const Statement& statement : statements) {
    const auto next = authority_difference(statement, if_unmatched);
    if (next && can_extend && passages.back().before == next->before && passages.back().after == next->after &&
        passages.back().name.file == next->name.file) {
      passages.back().name.text += ' ' + next->name.text;
    } else if (next) {
      passages.push_back(*next);
    }
    can_extend = next.has_value();
  }
}

std::vector<Difference> authority_differences(const Statements& before, const Statements& after) {
  std::vector<Difference> passages;
  add_authority(after, Difference::Kind::Added, passages);
  add_authority(before, Difference::Kind::Removed, passages);
  return passages;
}

/// Which ruleset it belongs to is part of what a sentence says.
std::string wording_with_ruleset(const Statement& statement) {
  const std::string& text = statement.is_verbatim ? statement.wording : statement.sentence.text;
  return statement.ruleset.empty() ? text : fmt::format("(ruleset {}) {}", statement.ruleset, text);
}

std::string wording_in_order(const std::vector<const Statement*>& statements) {
  std::vector<std::string_view> texts;
  texts.reserve(statements.size());
  for (const Statement* statement : statements) texts.emplace_back(statement->sentence.text);
  return "(in this order) " + join(texts, " / ");
}

/// "RULESET: <id> (initial)", where the ruleset that play starts in is tagged.
std::optional<Excerpt> initial_ruleset(const Design& design) {
  for (const Passage& passage : passages_of(design)) {
    if (passage.is_initial_ruleset)
      return Excerpt::at(*passage.place.file, passage.place.span.begin,
                         fmt::format("RULESET: {} (initial)", passage.id));
  }
  return std::nullopt;
}

void compare_initial_rulesets(const Design& before, const Design& after, std::vector<Difference>& differences) {
  const Excerpt old = initial_ruleset(before).value_or(Excerpt());
  const Excerpt fresh = initial_ruleset(after).value_or(Excerpt());
  if (old.text == fresh.text) return;
  const auto if_present = old.text.empty() ? Difference::Kind::Added : Difference::Kind::Changed;
  differences.push_back({Difference::Subject::Wording, fresh.text.empty() ? Difference::Kind::Removed : if_present,
                         fresh.text.empty() ? old : fresh, old.text, fresh.text});
}

/// By chapter, and without blanks, so that it does not matter where lines end.
std::map<std::string, std::string> words_by_chapter(const Design& design) {
  std::map<std::string, std::string> chapters;
  for (Statement& statement : statements_of(design)) {
    if (!statement.is_verbatim) std::erase(statement.wording, ' ');
    chapters[statement.file->path] += statement.wording;
  }
  for (const Passage& passage : passages_of(design)) {
    if (passage.tag == Tag::Kind::Ruleset)
      chapters[passage.place.file->path].append(passage.id).append(plain_wording(passage.text));
  }
  if (const auto initial = initial_ruleset(design)) chapters[initial->file] += initial->text;
  return chapters;
}

}  // namespace

std::vector<Difference> compare_authority(const Design& before, const Design& after) {
  Statements old = statements_of(before);
  Statements fresh = statements_of(after);
  for (Statements* statements : {&old, &fresh})
    std::erase_if(*statements, [](const Statement& each) { return !each.has_words(); });
  pair_statements(old, fresh);
  return authority_differences(old, fresh);
}

std::vector<Difference> compare_wording(const Design& before, const Design& after) {
  constexpr auto kSubject = Difference::Subject::Wording;
  Statements old = statements_of(before, comparable_tests(before));
  Statements fresh = statements_of(after, comparable_tests(after));
  pair_statements(old, fresh);
  pair_remaining_statements(old, fresh);

  std::vector<Difference> differences = authority_differences(old, fresh);
  for (const Statement& statement : fresh) {
    const Statement* earlier = statement.match;
    if (earlier == nullptr) {
      if (statement.is_fixed())
        differences.push_back(
            {kSubject, Difference::Kind::Added, excerpt_of(statement), "", wording_with_ruleset(statement)});
    } else if (earlier->wording != statement.wording || earlier->ruleset != statement.ruleset) {
      differences.push_back({kSubject, Difference::Kind::Changed, excerpt_of(statement), wording_with_ruleset(*earlier),
                             wording_with_ruleset(statement)});
    }
  }
  for (const Statement& statement : old) {
    if (statement.match == nullptr && statement.is_fixed())
      differences.push_back(
          {kSubject, Difference::Kind::Removed, excerpt_of(statement), wording_with_ruleset(statement)});
  }
  for (const Reordering& each : reorderings_in(fresh)) {
    differences.push_back({kSubject, Difference::Kind::Changed, excerpt_of(*each.after.front()),
                           wording_in_order(each.before), wording_in_order(each.after)});
  }
  compare_initial_rulesets(before, after, differences);
  return differences;
}

std::set<std::string> reworded_chapters(const Design& before, const Design& after) {
  std::map<std::string, std::string> old = words_by_chapter(before);
  std::set<std::string> paths;
  for (const auto& [path, words] : words_by_chapter(after)) {
    if (const auto earlier = old.extract(path); earlier.empty() || earlier.mapped() != words) paths.insert(path);
  }
  for (const auto& [path, words] : old) paths.insert(path);
  return paths;
}

}  // namespace opengdd
