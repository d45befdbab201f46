#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/sentences.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

/// A sentence of a chapter, ready to be found again in another design.
struct Statement {
  const File* file = nullptr;
  Sentence sentence;
  /// The anchor of the heading above it.
  std::string section;
  /// In lower case and joined by hyphens, which leaves out emphasis and punctuation.
  std::string words;
  /// See plain_wording.
  std::string wording;
  /// §2c: the ruleset that it belongs to, if any.
  std::string_view ruleset;
  /// Where its numbered list or its block of code starts, in which the order matters.
  std::optional<std::size_t> sequence;
  /// For a line of code or of a drawing, whose `wording` has every blank.
  bool is_verbatim = false;
  /// The same statement in the other design.
  const Statement* match = nullptr;

  bool has_words() const { return words.find_first_not_of('-') != std::string::npos; }
  bool is_fixed() const { return sentence.authority == kFixedAuthority; }
};

using Statements = std::vector<Statement>;

/// Without what is only formatting: spare blanks, the marks of emphasis, and backslash escapes.
std::string plain_wording(std::string_view sentence);

/// In the order for reading. Without comments, named formulas, and the blocks of `left_out`.
Statements statements_of(const Design& design, const std::vector<Test>& left_out = {});

/// Matches statements that have the same words anywhere, or, for a tagged one, most of them under the same
/// heading.
void pair_statements(Statements& before, Statements& after);
/// Then matches those that were reworded: under the same heading, in the same place, or anywhere.
void pair_remaining_statements(Statements& before, Statements& after);

}  // namespace opengdd
