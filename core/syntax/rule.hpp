#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

enum class Comparison : std::uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

std::string_view symbol_of(Comparison comparison);

/// One step of a side, in postfix order: it takes `operands` results from the stack and leaves one.
struct RuleStep {
  enum class Kind : std::uint8_t { Number, Name, Negate, Add, Subtract, Multiply, Divide, Min, Max, Floor };

  Kind kind = Kind::Number;
  std::uint16_t operands = 0;
  /// For a name: its index in Rule::names.
  std::uint16_t name = 0;
  /// The text of the whole expression that this step completes.
  Span span;
  double number = 0;
};

struct RuleSide {
  std::vector<RuleStep> steps;
  Span span;

  /// The index of the name, when the side is one name alone, in parentheses or not.
  std::optional<std::size_t> lone_name() const;
};

/// One occurrence of a name.
struct RuleMention {
  Span span;
  std::size_t name = 0;
};

struct RuleError {
  Span span;
  std::string message;
};

/// A rule line (§4). Spans count from the start of `line`.
struct Rule {
  std::string line;
  /// Each name once, in the order of first use. A line with an error still lists all its names.
  std::vector<std::string> names;
  std::vector<RuleMention> mentions;
  /// With an error, the sides and the comparison mean nothing.
  std::optional<RuleError> error;
  RuleSide left;
  RuleSide right;
  Comparison comparison = Comparison::Equal;

  bool operator==(const Rule& other) const { return line == other.line; }
};

/// tuning.json's rules read dotted addresses; a contract's read bare value names (§10.6).
enum class RuleNames { Dotted, Bare };

constexpr std::size_t kMostRuleTokens = 2048;
constexpr std::size_t kMostRuleLevels = 64;

struct RuleToken {
  /// A word is a function's name, or a mistake.
  enum class Kind { Number, Name, Word, Symbol, End };

  Kind kind = Kind::End;
  Span span;
  /// For a name in a parsed rule: its index in Rule::names.
  std::size_t name = 0;
};

/// Where a key and a number can both start, the longer reading wins, and a tie goes to the number.
RuleToken rule_token_at(std::string_view line, std::size_t offset, RuleNames style);

Rule parse_rule(std::string_view line, RuleNames style = RuleNames::Dotted);

}  // namespace opengdd
