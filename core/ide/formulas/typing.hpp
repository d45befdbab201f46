#pragma once

// What helps while a formula is typed, be that in a file or in a prompt.

#include <optional>
#include <string>
#include <vector>

#include "core/ide/completion/completion.hpp"
#include "core/ide/formulas/cursor.hpp"

namespace opengdd {

/// `replaced` counts from where the cursor is at `cursor`: its offset in a file, or in the formula itself.
Completions complete_formula(const Design& design, const TypedFormula& typed, std::size_t cursor);

struct Signature {
  /// "roll(count, sides)"
  std::string label;
  /// In `label`, which is ASCII up to the last of them.
  std::vector<Span> parameters;
  std::string help;
};

struct SignatureHelp {
  /// The forms of the function.
  std::vector<Signature> signatures;
  std::size_t active = 0;
  std::size_t parameter = 0;
};

/// For the innermost call whose brackets hold the cursor.
std::optional<SignatureHelp> signature_help(const Design& design, const TypedFormula& typed);

/// "roll(count, sides)"
std::string signature_of(const BuiltinFunction& function);

}  // namespace opengdd
