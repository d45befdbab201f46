#pragma once

#include <optional>
#include <string>

#include "core/model/edits/change.hpp"
#include "core/model/formulas.hpp"
#include "core/model/name.hpp"

namespace opengdd {

struct RenameOffer {
  Span span;
  std::string current_name;
};

/// Whether the client can move a file, which renaming a record, a collection or a contract takes.
enum class FileMoves { Impossible, Possible };

/// The new own part of a name. People also type the whole address where only its last part is asked for.
std::string wanted_part(const Design& design, const Name& name, std::string_view typed);

/// A line of `_checks`. Nothing cites one, so it is no Name.
Result<Change> rename_record_check(Package& package, const FormulaLine& check, std::string_view name);

/// What a rename at the cursor would replace; nothing when no name is there.
Result<std::optional<RenameOffer>> prepare_rename(const Design& design, const File& file, std::size_t offset,
                                                  FileMoves moves);

/// Renames what prepare_rename offers. It tries the change, so `file` is invalid afterwards.
Result<Change> rename_at(Package& package, const File& file, std::size_t offset, std::string_view typed,
                         FileMoves moves);

}  // namespace opengdd
