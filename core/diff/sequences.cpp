#include "core/diff/sequences.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "core/syntax/chapter.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// Whether blanks and line order count in the fence. They do not in prose or JSON.
bool opens_verbatim_block(std::string_view opener) {
  return !is_one_of(ascii_lower(trim(opener.substr(run_length(opener, 0)))), {"fantasy", "test", "json"});
}

bool is_in_sequence_of(const Statement& statement, const Statement& other) {
  return statement.file == other.file && statement.sequence == other.sequence;
}

std::optional<Reordering> reordering_of(const std::vector<const Statement*>& members) {
  Reordering kept;
  std::set<std::string_view> wordings;
  for (const Statement* member : members) {
    const Statement* earlier = member->match;
    if (earlier == nullptr || earlier == member || !earlier->sequence || earlier->wording != member->wording) continue;
    if (!kept.before.empty() && !is_in_sequence_of(*earlier, *kept.before.front())) continue;
    kept.before.push_back(earlier);
    kept.after.push_back(member);
    wordings.insert(member->wording);
  }
  // When one of several equal lines has changed, the matches of the others may be wrong, and so may their order.
  if (wordings.size() < kept.after.size() && kept.after.size() < members.size()) return std::nullopt;
  std::ranges::sort(kept.before, {}, [](const Statement* each) { return each->sentence.span.begin; });
  const bool is_same = std::ranges::equal(kept.before, kept.after, {}, &Statement::wording, &Statement::wording);
  return is_same ? std::nullopt : std::optional(std::move(kept));
}

}  // namespace

void mark_sequences(const ChapterTree& chapter, std::span<Statement> statements) {
  const std::string_view text = chapter.visible().text();
  std::optional<std::size_t> list;
  std::optional<Span> verbatim_margin;
  for (const ChapterLine& line : chapter.lines()) {
    const Span body = without_list_markers(text, line);
    if (line.kind == ChapterLine::Kind::FenceOpener)
      verbatim_margin =
          opens_verbatim_block(body.in(text)) ? std::optional(Span(line.span.begin, body.begin)) : std::nullopt;
    const bool is_step = line.is_prose() && body != line.content && is_digit(text[line.content.begin]);
    const bool starts_paragraph = line.role == ChapterLine::Role::Paragraph && line.content.begin == line.span.begin;
    if (line.role == ChapterLine::Role::Heading || (starts_paragraph && !is_step)) list.reset();
    if (is_step && !list) list = line.span.begin;

    const Span source = chapter.visible().to_source(line.span);
    const auto first = std::ranges::partition_point(
        statements, [&](const Statement& each) { return each.sentence.span.begin < source.begin; });
    if (first == statements.end() || first->sentence.span.begin >= source.end) continue;
    if (is_step) first->sequence = list;
    if (line.kind != ChapterLine::Kind::Fenced || !verbatim_margin) continue;
    const std::size_t begin = std::min<std::size_t>(line.span.begin + verbatim_margin->size(), line.content.begin);
    first->sequence = verbatim_margin->begin;
    first->is_verbatim = true;
    first->wording = std::string(Span(begin, line.content.begin).in(text)) + first->sentence.text;
  }
}

std::vector<Reordering> reorderings_in(const Statements& after) {
  std::vector<std::vector<const Statement*>> sequences;
  for (const Statement& statement : after) {
    if (!statement.sequence) continue;
    if (sequences.empty() || !is_in_sequence_of(statement, *sequences.back().front())) sequences.emplace_back();
    sequences.back().push_back(&statement);
  }
  std::vector<Reordering> reorderings;
  for (const std::vector<const Statement*>& members : sequences) {
    if (auto reordering = reordering_of(members)) reorderings.push_back(std::move(*reordering));
  }
  return reorderings;
}

}  // namespace opengdd
