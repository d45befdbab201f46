#pragma once

#include <span>
#include <vector>

#include "core/diff/statements.hpp"

namespace opengdd {

// A sentence that only moved is no difference. A step of a numbered list is, and so is a line of code or of a drawing.

/// Sets `sequence` on the statements of one chapter, and gives those in a block of code their blanks back.
void mark_sequences(const File& chapter, std::span<Statement> statements);

/// The statements that stayed in one sequence, in the order of each design.
struct Reordering {
  std::vector<const Statement*> before;
  std::vector<const Statement*> after;
};

/// `after` has found its partners.
std::vector<Reordering> reorderings_in(const Statements& after);

}  // namespace opengdd
