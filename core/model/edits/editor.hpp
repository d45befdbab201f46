#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/syntax/json_edit.hpp"

namespace opengdd {

/// A JSON file that parses, ready for minimal edits.
struct EditableJson {
  const File& file;
  const JsonValue& root;
  JsonEditor editor;
};

/// What the edits of this folder work through, so that several of them read a file once.
class Editor {
 public:
  explicit Editor(const Design& design) : design_(design) {}

  const Design& design() const { return design_; }

  // For the model's own use.

  /// Null when the file is missing, or does not hold an object that parses: no edit could be trusted then.
  const EditableJson* json(std::string_view path);
  /// All of tuning.json as one tree, once `json` has given that file.
  const JsonDocument& tuning_document() const { return tuning_; }
  /// A new file that holds `members`, with the manifest's indentation and line ends.
  Change new_json_file(const std::string& path, const std::vector<NewJsonChild>& members) const;

 private:
  Design design_;
  std::map<std::string, std::optional<EditableJson>, std::less<>> files_;
  JsonDocument tuning_;
};

}  // namespace opengdd
