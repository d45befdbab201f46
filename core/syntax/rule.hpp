#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/syntax/expr.hpp"
#include "core/text/span.hpp"

namespace opengdd {

std::string_view symbol_of(Comparison comparison);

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
struct Rule : Relation {
  std::string line;
  /// Each name once, in the order of first use. A line with an error still lists all its names.
  std::vector<std::string> names;
  std::vector<RuleMention> mentions;
  /// With an error, the sides and the comparison mean nothing.
  std::optional<RuleError> error;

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
/// For a line that compares nothing. It becomes `left`.
Rule parse_expression(std::string_view line, RuleNames style);

}  // namespace opengdd
