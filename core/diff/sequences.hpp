#pragma once

#include <span>
#include <vector>

#include "core/diff/statements.hpp"

namespace opengdd {

// A sentence that only moved is no difference. A step of a numbered list is, and so is a line of code or of a drawing.

/// Sets `sequence` on the statements of one chapter, and keeps the blanks in the wording of lines of code.
void mark_sequences(const ChapterTree& chapter, std::span<Statement> statements);

/// The statements that stayed in one sequence, in the order of each design.
struct Reordering {
  std::vector<const Statement*> before;
  std::vector<const Statement*> after;
};

/// `after` must have been matched.
std::vector<Reordering> reorderings_in(const Statements& after);

}  // namespace opengdd
