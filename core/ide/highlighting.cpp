#include "core/ide/highlighting.hpp"

#include "core/format/tuning/numbers.hpp"
#include "core/ide/occurrences.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using TokenType = ColoredToken::Type;

bool is_decided_key(const View& view, std::string_view key) {
  const TuningNumber* number = find_key(view, key);
  return number != nullptr && !number->is_open && !view.has(kRange, key);
}

TokenType token_type_of(const AnyKind* kind) {
  if (kind == &kKey || kind == &kContractValue) return TokenType::Variable;
  if (kind == &kRule) return TokenType::Function;
  if (kind == &kFieldValue || kind == &kRuntimeValue) return TokenType::Property;
  return kind->has_owner || kind->prefix.empty() ? TokenType::Choice : TokenType::Class;
}

void color_rule(const View& view, const Piece& piece, std::vector<ColoredToken>& tokens) {
  const std::string& line = piece.json->root.string;
  JsonStringSource source(piece.text(), piece.json->root.span);
  std::size_t offset = skip_white_space(line, 0);
  for (std::size_t count = 0; offset < line.size() && count < kMostRuleTokens; ++count) {
    const RuleToken token = rule_token_at(line, offset, RuleNames::Dotted);
    const std::string_view text = token.span.in(line);
    const Span span = source.span_of(token.span).shifted(piece.offset());
    switch (token.kind) {
      case RuleToken::Kind::Number: tokens.push_back({span, TokenType::Number}); break;
      case RuleToken::Kind::Word: tokens.push_back({span, TokenType::Function}); break;
      case RuleToken::Kind::Name:
        tokens.push_back(
            {span, field_named_by(text) ? TokenType::Property : TokenType::Variable, is_decided_key(view, text)});
        break;
      default: tokens.push_back({span, TokenType::Operator});
    }
    offset = skip_white_space(line, token.span.end);
  }
}

}  // namespace

std::vector<ColoredToken> colored_tokens(const Package& package, const File& file, Span range) {
  const View view(package);
  std::vector<ColoredToken> tokens;
  for (const Occurrence& name : occurrences_in(file, range)) {
    if (name.is_of(kRule) && !name.use) color_rule(view, *name.piece, tokens);
    const bool is_cited = name.use == Use::Prose || (!name.use && (name.is_of(kRuntimeValue) || name.is_of(kRuleset)));
    const bool overlaps = !tokens.empty() && name.address.begin < tokens.back().span.end;
    if (file.type->layout != Layout::Chapter || !is_cited || name.address.empty() || !name.resolves() || overlaps)
      continue;
    if (name.is_of(kSection) || name.is_of(kWantedFile)) continue;
    tokens.push_back(
        {name.address, token_type_of(name.symbol->kind), name.is_of(kKey) && is_decided_key(view, name.symbol->name)});
  }
  return tokens;
}

}  // namespace opengdd
