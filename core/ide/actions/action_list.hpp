#pragma once

#include "core/ide/actions/actions.hpp"
#include "core/ide/occurrences.hpp"
#include "core/index/view.hpp"
#include "core/syntax/json_edit.hpp"

namespace opengdd {

/// A JSON file that parses, ready for minimal edits.
struct EditableJson {
  const File& file;
  const JsonValue& root;
  JsonEditor editor;
};

/// What the providers of actions work with, and add to.
class ActionList {
 public:
  ActionList(const Package& package, const File& file) : view_(package), file_(file) {}

  const View& view() const { return view_; }
  /// The file that the cursor is in.
  const File& file() const { return file_; }
  /// Null when the file is missing, or does not hold an object that parses: no edit could be trusted then.
  const EditableJson* json(std::string_view path);

  /// Offers a fix for `finding`, unless the same change is on offer already. The result may be adjusted until
  /// the next call.
  Action& fix(const Finding& finding, std::string title, Change change);
  Action& refactor(Action::Kind kind, std::string title, Change change);

  std::vector<Action> take() &&;

 private:
  View view_;
  const File& file_;
  std::map<std::string, std::optional<EditableJson>, std::less<>> files_;
  std::optional<JsonDocument> tuning_;
  std::vector<Action> actions_;
};

/// The name that an error marks, when nothing declares it.
std::optional<Occurrence> missing_name_of(const Finding& finding);

/// A new file that holds `members`, with the manifest's indentation and line ends.
Change new_json_file(const View& view, const std::string& path, const std::vector<NewJsonChild>& members);

/// Selects the last `text` that the change inserts into `path`, so that it can be typed over.
void select_inserted(Action& action, std::string_view path, std::string_view text);

}  // namespace opengdd
