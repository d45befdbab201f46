#include "core/ide/completion/candidates.hpp"

#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

void add_site(Candidates& candidates, Site site) {
  const Completion::Kind kind = site.role == Site::Role::Value ? Completion::Kind::Choice : Completion::Kind::Field;
  for (Word& word : site.words)
    candidates.add({std::move(word.text), kind, std::move(word.detail), std::move(word.help)});
  for (NameSet& set : site.names) candidates.add(std::move(set));
}

Completions complete_rule_line(const Design& design, std::string_view text, std::size_t offset, Site site) {
  std::size_t begin = skip_back_while(text, offset, is_address_char);
  begin = skip_while(text.substr(0, offset), begin, [](char c) { return c == '-'; });
  Candidates candidates(design, {begin, skip_while(text, offset, is_address_char)}, Span(begin, offset).in(text));
  if (is_number(candidates.typed()) || is_number(before(candidates.typed(), '.'))) return {};
  candidates.add({"min", Completion::Kind::Function, "min(a, b, …)", "The smallest of its numbers.", "min("});
  candidates.add({"max", Completion::Kind::Function, "max(a, b, …)", "The largest of its numbers.", "max("});
  candidates.add({"floor", Completion::Kind::Function, "floor(x)", "The number, rounded down.", "floor("});
  add_site(candidates, std::move(site));
  return std::move(candidates).finish();
}

}  // namespace

Completions complete_json(const Design& design, const File& file, std::size_t offset, ClosingQuote closing_quote) {
  auto site = site_at(design, file, offset);
  if (!site) return {};
  const std::string_view text = file.text();
  const Span token = site->token.empty() ? Span::at(offset) : site->token;
  const bool is_quoted = token.in(text).starts_with('"');
  const bool is_closed = is_quoted && token.size() > 1 && token.in(text).ends_with('"');
  if (!token.touches(offset) || (is_quoted && offset == token.begin) || (is_closed && offset == token.end)) return {};
  if (site->role == Site::Role::RuleLine) return complete_rule_line(design, text, offset, std::move(*site));

  const bool needs_colon = site->role == Site::Role::Key && peek(text, skip_while(text, token.end, is_space)) != ':';
  const std::size_t begin = token.begin + (is_quoted ? 1 : 0);
  const bool keeps_quote = is_closed && closing_quote == ClosingQuote::Kept;
  const std::size_t end = is_closed ? token.end - (keeps_quote ? 1 : 0) : offset;
  Candidates candidates(design, {begin, end}, Span(begin, offset).in(text));
  add_site(candidates, std::move(*site));
  const std::string_view closer = needs_colon ? "\": " : "\"";
  return std::move(candidates).finish(is_quoted ? "" : "\"", keeps_quote ? "" : closer);
}

}  // namespace opengdd
