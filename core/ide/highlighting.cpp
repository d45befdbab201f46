#include "core/ide/highlighting.hpp"

#include "core/model/chapters.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using TokenType = ColoredToken::Type;

bool is_decided_key(const View& view, std::string_view key) {
  const TuningNumber* number = find_key(view, key);
  return number != nullptr && !number->is_open && !has_range_entry(view, key);
}

TokenType token_type_of(NameKind kind) {
  if (kind == kKindOf<names::Key> || kind == kKindOf<names::ContractValue>) return TokenType::Variable;
  if (kind == kKindOf<names::Rule>) return TokenType::Function;
  if (kind == kKindOf<names::FieldValue> || kind == kKindOf<names::RuntimeValue>) return TokenType::Property;
  const bool holds_others = is_among(kind, std::array{kKindOf<names::Collection>, kKindOf<names::Clock>,
                                                      kKindOf<names::Palette>, kKindOf<names::Contract>});
  return holds_others ? TokenType::Class : TokenType::Choice;
}

void color_rule(const View& view, const RuleEntry& entry, std::vector<ColoredToken>& tokens) {
  const std::string& line = entry.rule->line;
  JsonStringSource source(entry.line_place.file().text(), entry.line_place.in_file());
  std::size_t offset = skip_white_space(line, 0);
  for (std::size_t count = 0; offset < line.size() && count < kMostRuleTokens; ++count) {
    const RuleToken token = rule_token_at(line, offset, RuleNames::Dotted);
    const std::string_view text = token.span.in(line);
    const Span span = source.span_of(token.span);
    switch (token.kind) {
      case RuleToken::Kind::Number: tokens.push_back({span, TokenType::Number}); break;
      case RuleToken::Kind::Word: tokens.push_back({span, TokenType::Function}); break;
      case RuleToken::Kind::Name:
        tokens.push_back({span, token_type_of(kind_of(quantity_name(text))), is_decided_key(view, text)});
        break;
      default: tokens.push_back({span, TokenType::Operator});
    }
    offset = skip_white_space(line, token.span.end);
  }
}

}  // namespace

std::vector<ColoredToken> colored_tokens(const Design& design, const File& file, Span range) {
  std::vector<ColoredToken> tokens;
  for (const RuleEntry& rule : rules_in(design, file, range)) color_rule(design, rule, tokens);
  if (!is_chapter(file)) return tokens;
  for (const Occurrence& name : occurrences_in(file, range)) {
    const bool is_cited = name.use == Use::Prose || (!name.use && is_declared_by_use(name.name));
    const bool overlaps = !tokens.empty() && name.address.begin < tokens.back().span.end;
    const bool is_link = name.is<names::Section>() || name.is<names::File>();
    if (!is_cited || name.address.empty() || !name.resolves || overlaps || is_link) continue;
    const auto* key = name.as<names::Key>();
    tokens.push_back(
        {name.address, token_type_of(kind_of(name.name)), key != nullptr && is_decided_key(design, key->id)});
  }
  return tokens;
}

}  // namespace opengdd
