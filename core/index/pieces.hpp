#pragma once

#include "core/index/file.hpp"

namespace opengdd {

/// What an edit did to a file's pieces.
struct PieceChanges {
  /// New pieces, which have no tasks yet, and those whose text changed.
  std::vector<Piece*> changed;
  std::vector<std::unique_ptr<Piece>> removed;
};

/// Each piece takes far more memory than its text, so a file with more is not read. Cutting stops just past this.
constexpr std::size_t kMostPieces = 250'000;

/// Cuts a new file into pieces.
PieceChanges cut_into_pieces(File& file);

/// Edits the text, and scans it from just before the edit until the pieces line up with the old ones again.
/// The result is the same as cutting the new text afresh.
PieceChanges edit_pieces(File& file, Span span, std::string_view replacement);

}  // namespace opengdd
