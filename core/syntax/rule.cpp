#include "core/syntax/rule.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using StepKind = ExprStep::Kind;

class RuleParser {
 public:
  RuleParser(Rule& rule, RuleNames style) : rule_(rule), line_(rule.line) { read_tokens(style); }

  void parse_alone() {
    parse_left();
    if (is_among(next_text(), kComparisonSymbols))
      fail(next().span, "it gives a number, so it cannot hold a comparison");
    if (next().kind != RuleToken::Kind::End) fail_after_side();
  }

  void parse() {
    parse_left();
    const auto comparison = index_among(next_text(), kComparisonSymbols);
    if (!comparison) return fail_after_side();
    rule_.comparison = static_cast<Comparison>(*comparison);
    take();
    parse_side(rule_.right);
    if (next().kind != RuleToken::Kind::End) fail_after_side();
  }

 private:
  void parse_left() {
    if (const std::size_t end = line_end(line_, 0); end < line_.size()) {
      fail(Span::at(end, 1), "a rule must stay on one line");
    }
    if (next().kind == RuleToken::Kind::End) fail({0, line_.size()}, "the line is empty");
    parse_side(rule_.left);
  }

  void read_tokens(RuleNames style) {
    for (std::size_t offset = skip_white_space(line_, 0); offset < line_.size();) {
      RuleToken token = rule_token_at(line_, offset, style);
      if (tokens_.size() == kMostRuleTokens) {
        fail(token.span, fmt::format("a rule is read up to {} tokens, and this one has more", kMostRuleTokens));
        break;
      }
      if (token.kind == RuleToken::Kind::Name) token.name = mention(token.span);
      tokens_.push_back(token);
      offset = skip_white_space(line_, token.span.end);
    }
    tokens_.push_back({RuleToken::Kind::End, Span::at(line_.size())});
  }

  std::size_t mention(Span span) {
    const auto name = static_cast<std::size_t>(std::ranges::find(rule_.names, span.in(line_)) - rule_.names.begin());
    if (name == rule_.names.size()) rule_.names.emplace_back(span.in(line_));
    rule_.mentions.push_back({span, name});
    return name;
  }

  /// After a fault, the line reads as ended, which unwinds every loop below.
  const RuleToken& next() const { return rule_.error ? tokens_.back() : tokens_[position_]; }
  std::string_view next_text() const { return next().span.in(line_); }
  RuleToken take() {
    const RuleToken token = next();
    if (token.kind != RuleToken::Kind::End) end_ = tokens_[position_++].span.end;
    return token;
  }
  bool take(std::string_view symbol) { return next_text() == symbol && !take().span.empty(); }

  void fail(Span span, std::string message) {
    if (!rule_.error) rule_.error = {span, std::move(message)};
  }

  void fail_after_side() {
    const std::string_view text = next_text();
    if (text.empty()) {
      fail({0, line_.size()}, "it compares nothing. Join two sides with ==, !=, <, <=, > or >=");
    } else if (is_among(text, kComparisonSymbols) || is_one_of(ascii_lower(text), {"and", "or", "&", "|"})) {
      fail(next().span, "a rule holds exactly one comparison, outside any parentheses. Write two rules for two");
    } else if (text == "=") {
      fail(next().span, "`=` is not a comparison. Write `==`, `<=` or `>=`");
    } else {
      fail(next().span, fmt::format("`{}` does not belong here. Expected +, -, *, / or a comparison", shortened(text)));
    }
  }

  void emit(StepKind kind, std::size_t operands, std::size_t begin) {
    steps_.push_back({.kind = kind, .operands = static_cast<std::uint16_t>(operands), .span = {begin, end_}});
  }

  void parse_side(Expr& side) {
    const std::size_t begin = next().span.begin;
    parse_sum(0);
    side = {std::move(steps_), {begin, end_}};
    steps_.clear();
  }

  void parse_sum(std::size_t level) {
    const std::size_t begin = next().span.begin;
    parse_product(level);
    while (next_text() == "+" || next_text() == "-") {
      const StepKind kind = take().span.in(line_) == "+" ? StepKind::Add : StepKind::Subtract;
      parse_product(level);
      emit(kind, 2, begin);
    }
  }

  void parse_product(std::size_t level) {
    const std::size_t begin = next().span.begin;
    parse_factor(level);
    while (next_text() == "*" || next_text() == "/") {
      const StepKind kind = take().span.in(line_) == "*" ? StepKind::Multiply : StepKind::Divide;
      parse_factor(level);
      emit(kind, 2, begin);
    }
  }

  void parse_factor(std::size_t level) {
    if (level > kMostRuleLevels) {
      return fail(next().span,
                  fmt::format("a rule is read to a depth of {} levels, and this one goes deeper", kMostRuleLevels));
    }
    const RuleToken token = take();
    const std::string_view text = token.span.in(line_);
    if (token.kind == RuleToken::Kind::Number) {
      steps_.push_back({.kind = StepKind::Number, .span = token.span, .number = parse_number(text)});
      if (!std::isfinite(steps_.back().number))
        fail(token.span, fmt::format("{} is too large a number", shortened(text)));
    } else if (token.kind == RuleToken::Kind::Name) {
      steps_.push_back(
          {.kind = StepKind::Variable, .variable = static_cast<std::uint32_t>(token.name), .span = token.span});
    } else if (token.kind == RuleToken::Kind::Word) {
      parse_call(token.span, level);
    } else if (text == "-") {
      parse_factor(level + 1);
      emit(StepKind::Negate, 1, token.span.begin);
    } else if (text == "(") {
      parse_sum(level + 1);
      close(token.span);
    } else if (text.empty()) {
      fail({0, line_.size()}, "it ends where a number or a key is expected");
    } else {
      fail(token.span, fmt::format("`{}` does not belong here. Expected a key, or a number such as 0.5", text));
    }
  }

  void parse_call(Span name, std::size_t level) {
    const std::string_view word = name.in(line_);
    const Span opener = next().span;
    if (!take("(")) {
      return fail(name,
                  fmt::format("`{}` is not a key. A key has two or more parts, as in `dash.speed`", shortened(word)));
    }
    if (!is_one_of(word, {"min", "max", "floor"})) {
      return fail(name, fmt::format("`{}` is not a function that rules have. They have `min`, `max` and `floor`",
                                    shortened(word)));
    }
    std::size_t arguments = 0;
    do {
      parse_sum(level + 1);
      ++arguments;
    } while (take(","));
    close(opener);
    if (word == "floor") {
      if (arguments > 1) fail({name.begin, end_}, "`floor` takes exactly one number");
      return emit(StepKind::Floor, 1, name.begin);
    }
    emit(word == "min" ? StepKind::Min : StepKind::Max, arguments, name.begin);
  }

  void close(Span opener) {
    if (take(")")) return;
    if (next().kind == RuleToken::Kind::End) fail(opener, "this `(` is never closed");
    fail_after_side();
  }

  Rule& rule_;
  std::string_view line_;
  std::vector<RuleToken> tokens_;
  std::vector<ExprStep> steps_;
  std::size_t position_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

std::string_view symbol_of(Comparison comparison) {
  return kComparisonSymbols.at(static_cast<std::size_t>(comparison));
}

RuleToken rule_token_at(std::string_view line, std::size_t offset, RuleNames style) {
  const std::string_view rest = line.substr(offset);
  const std::size_t number = number_length(rest);
  const std::string_view address = rest.substr(0, address_length(rest));
  if (style == RuleNames::Dotted && address.size() > number && contains(address, ".")) {
    return {RuleToken::Kind::Name, Span::at(offset, address.size())};
  }
  if (number > 0) return {RuleToken::Kind::Number, Span::at(offset, number)};
  if (!address.empty()) {
    const bool is_call = peek(rest, skip_white_space(rest, address.size())) == '(';
    const bool is_name = style == RuleNames::Bare && !is_call && !is_one_of(address, {"and", "or", "not"});
    return {is_name ? RuleToken::Kind::Name : RuleToken::Kind::Word, Span::at(offset, address.size())};
  }
  const bool is_pair = is_among(rest.substr(0, 2), kComparisonSymbols) && rest.size() >= 2;
  return {RuleToken::Kind::Symbol, Span::at(offset, is_pair ? 2 : scalar_at(rest, 0).size)};
}

Rule parse_rule(std::string_view line, RuleNames style) {
  Rule rule;
  rule.line = line;
  RuleParser(rule, style).parse();
  return rule;
}

Rule parse_expression(std::string_view line, RuleNames style) {
  Rule rule;
  rule.line = line;
  RuleParser(rule, style).parse_alone();
  return rule;
}

}  // namespace opengdd
