#include "core/ide/highlighting.hpp"

#include "core/ide/formulas/cursor.hpp"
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
  if (kind == kKindOf<names::Key> || kind == kKindOf<names::Figure> || kind == kKindOf<names::ContractValue>)
    return TokenType::Variable;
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

TokenType token_type_of(const FormulaMention& mention) {
  using enum FormulaMention::Kind;
  if (mention.kind == Local) return TokenType::Local;
  if (mention.kind == Function || mention.kind == Builtin) return TokenType::Function;
  return mention.kind == Field || mention.kind == Column ? TokenType::Property
                                                         : token_type_of(kind_of(*name_of(mention)));
}

/// A name that does not resolve stays plain.
void color_formula(const Design& design, const WrittenFormula& formula, std::vector<ColoredToken>& tokens) {
  // In the order of FormulaToken::Kind.
  constexpr std::array kTypes{TokenType::Number,  TokenType::Text,     TokenType::Variable,
                              TokenType::Keyword, TokenType::Operator, TokenType::Comment};
  const FormulaLine& line = *formula.line;
  const auto add = [&](Span span, TokenType type, bool is_decided = false) {
    if (!span.empty()) tokens.push_back({formula.place_of(span).in_file(), type, is_decided});
  };
  for (const FormulaToken& token : line.syntax.tokens) {
    if (token.kind != FormulaToken::Kind::Name) add(token.span, kTypes.at(static_cast<std::size_t>(token.kind)));
  }
  add(line.syntax.name, line.role == FormulaRole::Figure ? TokenType::Variable : TokenType::Function);
  for (const FormulaLocal& local : line.locals) {
    if (!local.name.empty()) add(local.declared, TokenType::Local);
  }
  for (const FormulaMention& mention : line.mentions) {
    const auto name = name_of(mention);
    if (name && !is_declared(design, *name)) continue;
    add(mention.span, token_type_of(mention),
        mention.kind == FormulaMention::Kind::Key && is_decided_key(design, mention.id) &&
            find_formula(design, mention.id) == nullptr);
  }
}

void color_chapter(const Design& design, const File& chapter, Span range, std::vector<ColoredToken>& tokens) {
  for (const Span line : fenced_lines_in(chapter, range)) {
    const std::size_t begin = skip_while(chapter.text(), line.begin, is_fence_margin);
    if (peek(chapter.text(), begin) == '#') tokens.push_back({{begin, line.end}, TokenType::Comment});
  }
  for (const Occurrence& name : occurrences_in(chapter, range)) {
    const bool is_cited = name.use == Use::Prose || (!name.use && is_declared_by_use(name.name));
    const bool is_link = name.is<names::Section>() || name.is<names::File>();
    if (!is_cited || name.address.empty() || !name.resolves || is_link) continue;
    const auto* key = name.as<names::Key>();
    tokens.push_back(
        {name.address, token_type_of(kind_of(name.name)), key != nullptr && is_decided_key(design, key->id)});
  }
}

}  // namespace

std::vector<ColoredToken> colored_tokens(const Design& design, const File& file, Span range) {
  std::vector<ColoredToken> tokens;
  for (const RuleEntry& rule : rules_in(design, file, range)) color_rule(design, rule, tokens);
  for (const WrittenFormula& formula : formulas_in(design, file, range)) color_formula(design, formula, tokens);
  if (is_chapter(file)) color_chapter(design, file, range, tokens);
  std::ranges::stable_sort(tokens, {}, [](const ColoredToken& token) { return token.span.begin; });
  const auto overlaps = [](const ColoredToken& kept, const ColoredToken& next) {
    return next.span.begin < kept.span.end;
  };
  tokens.erase(std::unique(tokens.begin(), tokens.end(), overlaps), tokens.end());
  return tokens;
}

}  // namespace opengdd
