#include "core/model/edits/editor.hpp"

#include "core/index/paths.hpp"

namespace opengdd {

const EditableJson* Editor::json(std::string_view path) {
  const auto [entry, is_new] = files_.try_emplace(std::string(path));
  const File* file = design_.contents(path);
  if (is_new && file != nullptr && file->entry.is_file()) {
    // Only tuning.json is not held as one tree.
    const JsonDocument& document =
        file->type->layout == Layout::Tables ? tuning_ = parse_json(file->text()) : file->json();
    if (!document.error && document.root.is_object())
      entry->second.emplace(EditableJson{*file, document.root, {file->text(), document.root}});
  }
  return entry->second ? &*entry->second : nullptr;
}

Change Editor::new_json_file(const std::string& path, const std::vector<NewJsonChild>& members) const {
  const File* manifest = design_.contents(kManifestFile);
  const bool is_model = manifest != nullptr && !manifest->json().error;
  Change change;
  change.new_files[path] =
      (is_model ? JsonEditor(manifest->text(), manifest->json().root) : JsonEditor("", {})).new_file(members);
  return change;
}

}  // namespace opengdd
