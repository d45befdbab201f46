#pragma once

#include <string>
#include <vector>

#include "core/syntax/json.hpp"

namespace opengdd {

/// A member or element to add. A key is ignored in an array.
struct NewJsonChild {
  std::string key;
  /// JSON text. It may span lines, with LF between them and one tab for each level of indentation.
  std::string value;
};

/// `{ ... }` around members, and `[ ... ]` around elements, as a NewJsonChild's value.
std::string json_object_text(const std::vector<NewJsonChild>& members);
std::string json_array_text(const std::vector<NewJsonChild>& elements);

/// Minimal edits to a JSON text that parses. They follow its indentation, line ends and one-line or
/// many-line style, and leave every other byte alone.
class JsonEditor {
 public:
  /// `text` and `root` must outlive the editor.
  JsonEditor(std::string_view text, const JsonValue& root);

  /// Adds `children` to `parent`, after its child `previous`, or at the end when that is null.
  TextEdit insert(const JsonValue& parent, const JsonValue* previous, const std::vector<NewJsonChild>& children) const;
  /// Adds `children` to `parent`, before its child `next`.
  TextEdit insert_before(const JsonValue& parent, const JsonValue& next,
                         const std::vector<NewJsonChild>& children) const;
  /// Writes `children` in the place of `parent`'s child `old`.
  TextEdit replace(const JsonValue& parent, const JsonValue& old, const std::vector<NewJsonChild>& children) const;

  /// The text of a new file that holds `members`, in this one's style.
  std::string new_file(const std::vector<NewJsonChild>& members) const;
  /// Takes `child` out of `parent`, with its comma and its line.
  TextEdit remove(const JsonValue& parent, const JsonValue& child) const;

 private:
  std::string indentation_at(std::size_t offset) const;
  std::string laid_out(const std::vector<NewJsonChild>& children, bool has_keys, std::string_view gap) const;
  std::string gap_between_children(const JsonValue& parent, const JsonValue& neighbour) const;

  std::string_view text_;
  std::string_view line_break_;
  bool is_one_line_ = false;
  std::string indent_step_ = "  ";
  std::string colon_ = ": ";
};

}  // namespace opengdd
