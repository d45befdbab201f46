#include "core/syntax/formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// As in a rule, where a key and a number can both start, the longer reading wins. `wants_name` is for the places where
/// no number can stand.
FormulaToken formula_token_at(std::string_view text, std::size_t offset, bool wants_name) {
  using enum FormulaToken::Kind;
  const std::string_view rest = text.substr(offset);
  if (rest.front() == '#') return {Comment, {offset, line_end(text, offset)}};
  if (rest.front() == '\'' || rest.front() == '"') {
    const std::size_t closer =
        skip_while(rest, 1, [quote = rest.front()](char c) { return c != quote && !is_line_break(c); });
    return {Text, Span::at(offset, peek(rest, closer) == rest.front() ? closer + 1 : closer)};
  }
  const bool is_short_fraction =
      rest.front() == '.' && is_digit(peek(rest, 1)) && peek(text, offset - 1) != ')' && peek(text, offset - 1) != ']';
  if (is_short_fraction) return {Number, Span::at(offset, skip_while(rest, 1, is_digit))};
  const std::size_t number = wants_name ? 0 : number_length(rest);
  const std::string_view address = rest.substr(0, address_length(rest));
  const bool is_key = address.size() > number && contains(address, ".") && std::ranges::any_of(address, is_alpha);
  if (number > 0 && !is_key) return {Number, Span::at(offset, number)};
  if (!address.empty()) return {Name, Span::at(offset, address.size() + (peek(rest, address.size()) == '.' ? 1 : 0))};
  const bool is_pair = is_one_of(rest.substr(0, 2), {"==", "!=", "<=", ">=", "<>", "&&", "||", "**"});
  return {Operator, Span::at(offset, is_pair ? 2 : scalar_at(rest, 0).size)};
}

}  // namespace

void read_formula_tokens(FormulaSyntax& syntax) {
  const std::string_view text = syntax.text;
  std::vector<FormulaToken>& tokens = syntax.tokens;
  for (std::size_t offset = skip_white_space(text, 0); offset < text.size();) {
    const std::string_view last = tokens.empty() ? "" : tokens.back().span.in(text);
    const bool names_check =
        tokens.size() == 1 && last == "check" && peek(text, offset + address_length(text.substr(offset))) == ':';
    const auto minus = syntax.reread.upper_bound(offset);
    const FormulaToken token = formula_token_at(minus == syntax.reread.end() ? text : text.substr(0, *minus), offset,
                                                last == "." || names_check);
    if (tokens.size() == kMostFormulaTokens) {
      syntax.error = {token.span,
                      fmt::format("a formula is read up to {} tokens, and this one has more", kMostFormulaTokens)};
      return;
    }
    tokens.push_back(token);
    offset = skip_white_space(text, token.span.end);
  }
}

bool is_formula_word(std::string_view text) { return is_segment(text) && !is_digit(text.front()); }

std::string FormulaSyntax::words_of(Span span) const {
  std::string words;
  std::size_t end = 0;
  const auto ends_before = [&](const FormulaToken& token) { return token.span.end <= span.begin; };
  for (auto token = std::ranges::partition_point(tokens, ends_before);
       token != tokens.end() && token->span.begin < span.end; ++token) {
    if (token->kind == FormulaToken::Kind::Comment) continue;
    if (!words.empty() && token->span.begin > end) words += ' ';
    words += Span(std::max(token->span.begin, span.begin), std::min(token->span.end, span.end)).in(text);
    end = token->span.end;
  }
  return words;
}

}  // namespace opengdd
