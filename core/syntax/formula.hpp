#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/syntax/expr.hpp"
#include "core/text/span.hpp"

namespace opengdd {

// The formula language, as it is written. Every span counts from the start of the formula's own text.

constexpr std::size_t kMostFormulaTokens = 10'000;
constexpr std::size_t kMostFormulaLevels = 64;

struct FormulaToken {
  /// A name has all its dots. A word is a keyword only where the parser has taken it for one.
  enum class Kind : std::uint8_t { Number, Text, Name, Keyword, Operator, Comment };

  Kind kind = Kind::Operator;
  Span span;
};

/// An index into FormulaSyntax::nodes.
using NodeId = std::uint32_t;

struct FormulaNode {
  enum class Kind : std::uint8_t {
    /// Where an expression should have been.
    Missing,
    Number,
    /// `mark` is what stands between the quotation marks.
    Text,
    /// `a` or `a.b.c`. While it is being typed, it may end in a dot.
    Name,
    /// `child.a.b` after a closing bracket. `mark` is `a.b`.
    Member,
    /// `first[second]`
    Index,
    /// `mark` is the function's name, and the children are the arguments. One that is not closed runs to the end.
    Call,
    /// `name = child`, as an argument. `mark` is the name.
    Binding,
    Parentheses,
    Negate,
    Power,
    /// Two or more children, each but the first with its `joined_by`, from left to right.
    Arithmetic,
    /// `mark` is the operator.
    Compare,
    Not,
    /// Two or more children.
    And,
    Or,
    /// `first to second`
    Range,
    /// `name in first`, then any Where, then any By. `mark` is the name, if it has one.
    List,
    Where,
    By,
  };

  Kind kind = Kind::Missing;
  /// `+`, `-`, `*` or `/`, for a later child of Arithmetic.
  char joined_by = 0;
  Comparison comparison = Comparison::Equal;
  /// The longest way down from it.
  std::uint32_t height = 0;
  Span span;
  Span mark;
  double number = 0;
  std::vector<NodeId> children;
};

struct FormulaError {
  Span span;
  /// A clause, as in "this `(` is never closed".
  std::string message;
  /// What to write over `span`, where only one thing can be meant.
  std::string correction;
};

enum class FormulaRole : std::uint8_t { Expression, Figure, Function, Check, Table, Plot };

/// What a text is read as.
enum class FormulaGrammar : std::uint8_t {
  /// A line of `_columns` or `_checks`.
  Expression,
  /// What `eval` takes: an expression, or a `table` or `plot` line.
  Question,
  FenceLine,
};

struct FormulaSyntax {
  std::string text;
  FormulaGrammar grammar = FormulaGrammar::Expression;
  /// The offsets of what is read the less likely way: a hyphen that subtracts inside what could be one name, or one of
  /// `doubtful_nots`.
  std::set<std::size_t> reread;
  FormulaRole role = FormulaRole::Expression;
  /// Of a figure, a function or a fence's check.
  Span name;
  std::vector<Span> parameters;
  /// Those of a view, before its colon. `plot ROLL` has none.
  std::vector<NodeId> lists;
  /// One, or for a view one or more. After an error, whatever else could be read follows.
  std::vector<NodeId> results;
  /// Children come before their parents. No path down is longer than a small multiple of kMostFormulaLevels.
  std::vector<FormulaNode> nodes;
  std::vector<FormulaToken> tokens;
  /// The offset of each `not` that could be the operator or a field.
  std::vector<std::size_t> doubtful_nots;
  /// The first. Reading goes on past it, so the tree keeps the names that the text still has.
  std::optional<FormulaError> error;

  const FormulaNode& operator[](NodeId id) const { return nodes[id]; }
  /// The text of a span on one line, without its comments.
  std::string words_of(Span span) const;
  std::string words_of(NodeId id) const { return words_of(nodes[id].span); }
  std::string words() const { return words_of(Span(0, text.size())); }
  /// The first of `results`, which a line without an error has.
  const FormulaNode& result() const { return nodes[results.front()]; }
  bool operator==(const FormulaSyntax& other) const {
    return text == other.text && grammar == other.grammar && reread == other.reread;
  }
};

/// Never fails.
FormulaSyntax parse_formula(std::string text, FormulaGrammar grammar, std::set<std::size_t> reread = {});

/// Fills in the tokens of `syntax.text`, with every word as a name, and its error if there are too many.
void read_formula_tokens(FormulaSyntax& syntax);

/// Whether a formula can write this as one name without a dot.
bool is_formula_word(std::string_view text);

}  // namespace opengdd
