#include "core/syntax/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

using NodeKind = FormulaNode::Kind;
using WordKind = FormulaToken::Kind;

/// What other languages write, and what this one does.
constexpr std::array<std::string_view, 12> kForeignOperators{"=",   "<>", "≠",  "≤",  "≥", "&&",
                                                             "AND", "||", "OR", "**", "×", "−"};
constexpr std::array<std::string_view, 12> kOwnOperators{"==",  "!=", "!=", "<=", ">=", "and",
                                                         "and", "or", "or", "^",  "*",  "-"};

class FormulaParser {
 public:
  explicit FormulaParser(FormulaSyntax& syntax) : syntax_(syntax), text_(syntax.text) {
    for (FormulaToken& token : syntax.tokens) {
      if (token.kind != WordKind::Comment) tokens_.push_back(&token);
    }
  }

  void parse(FormulaGrammar grammar) {
    if (at_end()) fail({0, text_.size()}, "the line is empty");
    const bool has_head = grammar == FormulaGrammar::FenceLine && (parse_definition_head() || parse_check_head());
    if (!has_head && grammar != FormulaGrammar::Expression && starts_view()) {
      parse_view();
    } else {
      if (!has_head && grammar == FormulaGrammar::FenceLine)
        fail(span_at(0),
             "a line here is `name = …`, `name(a, b) = …`, `check name: …`, `table …` or `plot …`. To continue the "
             "line above, indent it");
      syntax_.results.push_back(parse_list());
    }
    while (!at_end()) {
      fail_at_stray("an operator");
      if (starts_operand(0)) {
        syntax_.results.push_back(parse_list());
      } else {
        take();
      }
    }
  }

 private:
  bool at_end() const { return position_ == tokens_.size(); }
  Span span_at(std::size_t ahead) const {
    return position_ + ahead < tokens_.size() ? tokens_[position_ + ahead]->span : Span::at(text_.size());
  }
  std::string_view word_at(std::size_t ahead) const { return span_at(ahead).in(text_); }
  bool is_at(std::size_t ahead, WordKind kind) const {
    return position_ + ahead < tokens_.size() && tokens_[position_ + ahead]->kind == kind;
  }
  bool starts_operand(std::size_t ahead) const {
    return is_at(ahead, WordKind::Operator) ? is_one_of(word_at(ahead), {"(", "-"}) : !word_at(ahead).empty();
  }

  Span take() {
    const Span span = span_at(0);
    if (!at_end()) ++position_;
    end_ = span.end;
    return span;
  }
  /// An operator, or a word as a keyword.
  bool take(std::string_view word) {
    if (word_at(0) != word) return false;
    if (is_at(0, WordKind::Name)) tokens_[position_]->kind = WordKind::Keyword;
    take();
    return true;
  }

  void fail(Span span, std::string message, std::string_view correction = {}) {
    if (!syntax_.error) syntax_.error = {span, std::move(message), std::string(correction)};
  }

  void fail_at_stray(std::string_view expected) {
    if (syntax_.error) return;
    const std::string_view word = word_at(0);
    const bool follows_digit = end_ == span_at(0).begin && is_digit(peek(text_, end_ - 1));
    if (const auto foreign = index_among(word, kForeignOperators)) {
      fail(span_at(0), fmt::format("write `{}` for `{}`", kOwnOperators.at(*foreign), word),
           kOwnOperators.at(*foreign));
    } else if (comparison_at()) {
      fail(span_at(0), "comparisons cannot follow one another. Join two with `and`");
    } else if (word == "%") {
      fail(span_at(0), "there is no `%`. Write 0.25 for 25%, and `mod(a, b)` for a remainder");
    } else if (follows_digit && word.starts_with('d') && is_digit(peek(word, 1))) {
      fail(span_at(0), "dice are written as in `roll(2, 6)`");
    } else {
      fail(span_at(0), fmt::format("`{}` does not belong here. Expected {}", shortened(word), expected));
    }
  }

  NodeId add(NodeKind kind, std::size_t begin, std::vector<NodeId> children = {}, Span mark = {}) {
    std::uint32_t height = 0;
    for (const NodeId child : children) height = std::max(height, syntax_[child].height + 1);
    syntax_.nodes.push_back({.kind = kind,
                             .height = height,
                             .span = {begin, std::max(begin, end_)},
                             .mark = mark,
                             .children = std::move(children)});
    return static_cast<NodeId>(syntax_.nodes.size() - 1);
  }

  /// `name =` or `name(a, b) =`.
  bool parse_definition_head() {
    std::vector<Span> parameters;
    std::size_t ahead = 1;
    if (word_at(ahead) == "(") {
      while (is_at(++ahead, WordKind::Name)) {
        parameters.push_back(span_at(ahead));
        if (word_at(++ahead) != ",") break;
      }
      if (word_at(ahead++) != ")") return false;
    }
    if (!is_at(0, WordKind::Name) || word_at(ahead) != "=") return false;
    syntax_.role = ahead == 1 ? FormulaRole::Figure : FormulaRole::Function;
    syntax_.name = span_at(0);
    syntax_.parameters = std::move(parameters);
    position_ += ahead;
    take();
    return true;
  }

  bool parse_check_head() {
    if (!take("check")) return false;
    syntax_.role = FormulaRole::Check;
    if (is_at(0, WordKind::Name) && word_at(1) == ":") syntax_.name = take();
    if (syntax_.name.empty() || !take(":"))
      fail(tokens_.front()->span, "a check has a name and a colon, as in `check run-is-short: swings <= 200`");
    return true;
  }

  bool starts_view() const {
    const bool has_subject = starts_operand(1) && word_at(1) != "-" && span_at(1).begin > span_at(0).end;
    return is_one_of(word_at(0), {"table", "plot"}) && has_subject;
  }

  std::vector<NodeId> parse_lists() {
    std::vector<NodeId> lists{parse_list()};
    while (take(",")) lists.push_back(parse_list());
    return lists;
  }

  void parse_view() {
    const Span word = span_at(0);
    const bool is_plot = word.in(text_) == "plot";
    take(word.in(text_));
    syntax_.role = is_plot ? FormulaRole::Plot : FormulaRole::Table;
    syntax_.results = parse_lists();
    if (take(":")) {
      syntax_.lists = std::move(syntax_.results);
      syntax_.results = parse_lists();
    } else if (!at_end()) {
      fail_at_stray("a colon");
    } else if (!is_plot || syntax_.results.size() > 1) {
      fail(word,
           fmt::format("it needs a list, a colon and what to show, as in `{} n in 1 to 5: n * n`", word.in(text_)));
    }
    if (syntax_.lists.size() > (is_plot ? 1 : 2))
      fail(syntax_[syntax_.lists.back()].span, is_plot ? "a plot runs over one list" : "a table has one list or two");
    if (syntax_.lists.size() == 2 && syntax_.results.size() > 1)
      fail(syntax_[syntax_.results[1]].span, "a grid shows one expression");
  }

  /// A list, or just an expression.
  NodeId parse_list() {
    const std::size_t begin = span_at(0).begin;
    const bool is_named =
        is_at(0, WordKind::Name) && word_at(1) == "in" && (word_at(0) != "not" || !is_operator(!starts_operand(2)));
    const Span name = is_named ? take() : Span();
    if (!name.empty()) take("in");
    std::vector<NodeId> parts{parse_or()};
    if (take("to")) parts = {add(NodeKind::Range, syntax_[parts[0]].span.begin, {parts[0], parse_or()})};
    for (const NodeKind kind : {NodeKind::Where, NodeKind::By}) {
      const std::size_t word = span_at(0).begin;
      if (take(kind == NodeKind::Where ? "where" : "by")) parts.push_back(add(kind, word, {parse_or()}));
    }
    return name.empty() && parts.size() == 1 ? parts[0] : add(NodeKind::List, begin, std::move(parts), name);
  }

  NodeId parse_chain(NodeKind kind, std::initializer_list<std::string_view> operators,
                     NodeId (FormulaParser::*parse_part)()) {
    const std::size_t begin = span_at(0).begin;
    std::vector<NodeId> parts{(this->*parse_part)()};
    for (std::string_view word = word_at(0); is_one_of(word, operators); word = word_at(0)) {
      take(word);
      parts.push_back((this->*parse_part)());
      if (kind == NodeKind::Arithmetic) syntax_.nodes[parts.back()].joined_by = word.front();
    }
    return parts.size() == 1 ? parts[0] : add(kind, begin, std::move(parts));
  }

  NodeId parse_or() { return parse_chain(NodeKind::Or, {"or"}, &FormulaParser::parse_and); }
  NodeId parse_and() { return parse_chain(NodeKind::And, {"and"}, &FormulaParser::parse_not); }
  NodeId parse_sum() { return parse_chain(NodeKind::Arithmetic, {"+", "-"}, &FormulaParser::parse_product); }
  NodeId parse_product() { return parse_chain(NodeKind::Arithmetic, {"*", "/"}, &FormulaParser::parse_factor); }

  /// Every way back into the grammar leads through here.
  NodeId deeper(NodeId (FormulaParser::*parse_part)()) {
    if (level_ >= kMostFormulaLevels) return give_up();
    ++level_;
    const NodeId part = (this->*parse_part)();
    --level_;
    return part;
  }

  NodeId give_up() {
    fail(span_at(0),
         fmt::format("a formula is read to a depth of {} levels, and this one goes deeper", kMostFormulaLevels));
    position_ = tokens_.size();
    return add(NodeKind::Missing, end_);
  }

  /// For a `not` that could also be a field.
  bool is_operator(bool is_likely) {
    syntax_.doubtful_nots.push_back(span_at(0).begin);
    return is_likely != syntax_.reread.contains(span_at(0).begin);
  }

  /// A field may be called `not`, so the word is the operator only before what can be its operand.
  bool is_at_not() {
    if (word_at(0) != "not" || !starts_operand(1)) return false;
    if (word_at(1) == "-") return is_operator(span_at(0).end < span_at(1).begin && span_at(1).end == span_at(2).begin);
    return !is_one_of(word_at(1), {"and", "or", "to", "where", "by"}) || is_operator(!starts_operand(2));
  }

  NodeId parse_not() {
    const std::size_t begin = span_at(0).begin;
    if (is_at_not() && take("not")) return add(NodeKind::Not, begin, {deeper(&FormulaParser::parse_not)});
    const NodeId left = parse_sum();
    const auto comparison = comparison_at();
    if (!comparison) return left;
    const Span mark = take();
    const NodeId compared = add(NodeKind::Compare, begin, {left, parse_sum()}, mark);
    syntax_.nodes[compared].comparison = *comparison;
    return compared;
  }

  std::optional<Comparison> comparison_at() const {
    const auto index = index_among(word_at(0), kComparisonSymbols);
    return index ? std::optional(static_cast<Comparison>(*index)) : std::nullopt;
  }

  NodeId parse_factor() {
    const std::size_t begin = span_at(0).begin;
    if (take("-")) return add(NodeKind::Negate, begin, {deeper(&FormulaParser::parse_factor)});
    NodeId base = parse_primary();
    while (is_one_of(word_at(0), {".", "["})) base = parse_step(base, begin);
    return take("^") ? add(NodeKind::Power, begin, {base, deeper(&FormulaParser::parse_factor)}) : base;
  }

  /// `.member` or `[index]`. Each puts all of `base` further down the tree.
  NodeId parse_step(NodeId base, std::size_t begin) {
    if (syntax_[base].height > 2 * kMostFormulaLevels) return give_up();
    const Span opener = take();
    if (opener.in(text_) == "[") {
      const NodeId index = deeper(&FormulaParser::parse_or);
      close(opener, "]");
      return add(NodeKind::Index, begin, {base, index});
    }
    if (!is_at(0, WordKind::Name)) fail(opener, "a field's name must follow the dot");
    const Span members = is_at(0, WordKind::Name) ? take_name() : Span::at(opener.end);
    return add(NodeKind::Member, begin, {base}, members);
  }

  Span take_name() {
    if (word_at(0).ends_with('.')) fail(span_at(0), "a name must follow the dot");
    return take();
  }

  NodeId parse_primary() {
    const Span span = span_at(0);
    const std::string_view word = word_at(0);
    if (is_at(0, WordKind::Name)) {
      take_name();
      return take("(") ? parse_call(span) : add(NodeKind::Name, span.begin, {}, span);
    }
    if (is_at(0, WordKind::Number)) {
      const NodeId number = add(NodeKind::Number, take().begin);
      syntax_.nodes[number].number = parse_number(word);
      if (!std::isfinite(syntax_[number].number)) fail(span, fmt::format("{} is too large a number", shortened(word)));
      return number;
    }
    if (is_at(0, WordKind::Text)) {
      const bool is_closed = word.size() > 1 && word.back() == word.front();
      if (!is_closed) fail(span, "this text is never closed");
      return add(NodeKind::Text, take().begin, {}, {span.begin + 1, span.end - (is_closed ? 1 : 0)});
    }
    if (take("(")) {
      const NodeId inner = deeper(&FormulaParser::parse_list);
      close(span, ")");
      return add(NodeKind::Parentheses, span.begin, {inner});
    }
    if (position_ == 0 && word == "=") fail(span, "a formula does not start with `=`");
    if (at_end() && position_ > 0) fail(tokens_[position_ - 1]->span, "it ends where a number or a name is expected");
    fail(span, fmt::format("`{}` does not belong here. Expected a name, or a number such as 0.5", shortened(word)));
    // It takes up the gap, so that a cursor there is in its scope.
    const std::size_t gap = std::exchange(end_, span.begin);
    return add(NodeKind::Missing, gap);
  }

  NodeId parse_call(Span name) {
    const Span opener(name.begin, end_);
    const std::size_t level = level_;
    std::vector<NodeId> arguments;
    if (word_at(0) != ")") {
      do {
        const Span bound = name.in(text_) == "with" && is_at(0, WordKind::Name) && word_at(1) == "=" ? take() : Span();
        if (!bound.empty()) take();
        const NodeId value = deeper(&FormulaParser::parse_list);
        arguments.push_back(bound.empty() ? value : add(NodeKind::Binding, bound.begin, {value}, bound));
        // A binding holds all that follow it.
        if (!bound.empty()) ++level_;
      } while (take(","));
    }
    level_ = level;
    close(opener, ")");
    return add(NodeKind::Call, name.begin, std::move(arguments), name);
  }

  void close(Span opener, std::string_view closer) {
    if (take(closer)) return;
    if (at_end()) {
      fail(opener, fmt::format("this `{}` is never closed", text_[opener.end - 1]));
      end_ = text_.size();
    }
    fail_at_stray(fmt::format("an operator or `{}`", closer));
  }

  FormulaSyntax& syntax_;
  std::string_view text_;
  /// Without the comments.
  std::vector<FormulaToken*> tokens_;
  std::size_t position_ = 0;
  /// Of the last token that was taken.
  std::size_t end_ = 0;
  std::size_t level_ = 0;
};

}  // namespace

FormulaSyntax parse_formula(std::string text, FormulaGrammar grammar, std::set<std::size_t> reread) {
  FormulaSyntax syntax{std::move(text), grammar, std::move(reread)};
  read_formula_tokens(syntax);
  FormulaParser(syntax).parse(grammar);
  return syntax;
}

}  // namespace opengdd
