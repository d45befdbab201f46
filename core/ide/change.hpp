#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/index/package.hpp"
#include "core/text/span.hpp"

namespace opengdd {

class Package;

/// What a fix or a rename does to a package, as one undoable step. All is by path, and moves come last.
struct Change {
  std::map<std::string, std::vector<TextEdit>> edits;
  std::map<std::string, std::string> new_files;
  std::map<std::string, std::string> moves;

  /// Those of the edits that are in free text, where a word may only look like a name.
  std::set<std::pair<std::string, Span>> doubtful;

  static Change of(std::string_view path, TextEdit edit);
  Change& add(std::string_view path, TextEdit edit);

  bool operator==(const Change&) const = default;
};

/// Text to select once a change is made, ready to be typed over. The span is in the changed text.
struct Selection {
  std::string path;
  Span span;
};

/// The text of the file at `path` once the change's edits are made.
std::string text_after(const Package& package, const Change& change, const std::string& path);

}  // namespace opengdd
