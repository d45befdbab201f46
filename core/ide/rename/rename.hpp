#pragma once

#include <stdexcept>

#include "core/ide/change.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// Why a rename cannot be done in full, in words for the designer. Nothing is ever renamed in part.
struct RenameRefused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct RenameOffer {
  Span span;
  std::string current_name;
};

/// Whether the client can move a file, which renaming a record, a collection or a contract takes.
enum class FileMoves { Impossible, Possible };

/// What a rename at the cursor would replace; nothing when no name is there. Throws RenameRefused.
std::optional<RenameOffer> prepare_rename(const Package& package, const File& file, std::size_t offset,
                                          FileMoves moves);

/// Renames what prepare_rename offers. For a tuning key, `trap.*` renames its whole family. Throws RenameRefused.
Change rename_at(const Package& package, const File& file, std::size_t offset, std::string_view new_name,
                 FileMoves moves);

/// The edits that follow a record, collection or contract to its new path; none for any other move.
/// Throws RenameRefused.
Change follow_move(const Package& package, std::string_view from, std::string_view to);

}  // namespace opengdd
