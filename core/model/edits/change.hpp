#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

/// Text to select once a change is made, ready to be typed over. The span is in the changed text.
struct Selection {
  std::string path;
  Span span;

  bool operator==(const Selection&) const = default;
};

/// What an edit does to a package, as one undoable step. All is by path, and moves and removals come last.
/// An editor gets it as a WorkspaceEdit, and a command writes it to disk.
struct Change {
  std::map<std::string, std::vector<TextEdit>> edits;
  std::map<std::string, std::string> new_files;
  std::map<std::string, std::string> moves;
  /// Files that the change neither edits nor moves.
  std::set<std::string> removals;
  /// Those of the edits that are in free text, where a word may only look like a name.
  std::set<std::pair<std::string, Span>> doubtful;
  std::optional<Selection> selection;

  static Change of(std::string_view path, TextEdit edit);
  Change& add(std::string_view path, TextEdit edit);
  /// Adds the edits of a change that touches other text.
  Change& add(const Change& other);
  Change& replace(const Place& place, std::string text) {
    return add(place.file().path, {place.in_file(), std::move(text)});
  }
  /// Selects the last `text` that the change inserts into `path`, or with a `label`, the first after that.
  Change& select(const std::string& path, std::string_view text, std::string_view label = {});

  bool is_empty() const { return edits.empty() && new_files.empty() && moves.empty() && removals.empty(); }
  bool operator==(const Change&) const = default;
};

/// The text of the file at `path` once the change's edits are made.
std::string text_after(const Design& design, const Change& change, const std::string& path);

}  // namespace opengdd
