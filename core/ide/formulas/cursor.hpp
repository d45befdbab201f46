#pragma once

// What stands at a place in a formula. Offsets count in the formula's own text, unless they come with a file.

#include <optional>
#include <vector>

#include "core/model/formulas.hpp"
#include "core/model/name.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

/// The formula that touches `offset`, with its name.
std::optional<WrittenFormula> formula_at(const Design& design, const File& file, std::size_t offset);

/// A formula as it is being typed, however broken it or the JSON around it is.
struct TypedFormula {
  FormulaLine line;
  /// Of the cursor. It lies past the text's end after blanks that are not yet part of it.
  std::size_t offset = 0;
  bool is_in_fence = false;
};

/// On a blank line of a fence, that is an empty formula. Nothing in a comment line.
std::optional<TypedFormula> typed_formula_at(const Design& design, const File& file, std::size_t offset);

constexpr bool is_fence_margin(char c) { return is_blank(c) || c == '>'; }
/// The lines inside the `formulas` fences that touch `range`, in the file's offsets.
std::vector<Span> fenced_lines_in(const File& chapter, Span range);

/// Each is null where there is none.
const FormulaToken* token_at(const FormulaSyntax& syntax, std::size_t offset);
const FormulaMention* mention_at(const FormulaLine& line, std::size_t offset);
/// The local whose name is declared or used there.
const FormulaLocal* local_at(const FormulaLine& line, std::size_t offset);
/// The innermost that covers `span`.
std::optional<NodeId> node_around(const FormulaSyntax& syntax, Span span);

/// Nothing for a local or a built-in function.
std::optional<Name> name_of(const FormulaMention& mention);

/// Where the local under the cursor is declared, and then where it is used. Empty if no local is there.
std::vector<FileSpan> places_of_local(const Design& design, const File& file, std::size_t offset);

/// "f(a, b)"
std::string signature_of(const FormulaLine& function);
/// The comment lines directly above a formula of a fence, and the comment that ends it, as one line.
std::string comment_of(const Design& design, const FormulaLine& line);

}  // namespace opengdd
