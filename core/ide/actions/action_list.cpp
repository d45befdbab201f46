#include "core/ide/actions/action_list.hpp"

#include "core/format/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

const EditableJson* ActionList::json(std::string_view path) {
  const auto [entry, is_new] = files_.try_emplace(std::string(path));
  const File* file = view_.contents(path);
  if (is_new && file != nullptr && file->entry.is_file()) {
    // Only tuning.json is not held as one tree.
    const JsonDocument& document =
        file->type->layout == Layout::Tables ? tuning_.emplace(parse_json(file->text())) : file->json();
    if (!document.error && document.root.is_object())
      entry->second.emplace(EditableJson{*file, document.root, {file->text(), document.root}});
  }
  return entry->second ? &*entry->second : nullptr;
}

Action& ActionList::fix(const Finding& finding, std::string title, Change change) {
  Action& action = refactor(Action::Kind::Fix, std::move(title), std::move(change));
  action.finding = &finding;
  return action;
}

Action& ActionList::refactor(Action::Kind kind, std::string title, Change change) {
  const auto same = std::ranges::find(actions_, change, &Action::change);
  return same != actions_.end()
             ? *same
             : actions_.emplace_back(Action{std::move(title), std::move(change), std::nullopt, kind});
}

std::vector<Action> ActionList::take() && { return std::move(actions_); }

std::optional<Occurrence> missing_name_of(const Finding& finding) {
  const Span span = finding.place.in_file();
  const auto name = finding.severity == Severity::Error ? address_at(finding.place.file(), span.begin) : std::nullopt;
  return name && name->address == span && !name->resolves() ? name : std::nullopt;
}

Change new_json_file(const View& view, const std::string& path, const std::vector<NewJsonChild>& members) {
  const File* manifest = view.contents(kManifestFile);
  const bool is_model = manifest != nullptr && !manifest->json().error;
  Change change;
  change.new_files[path] =
      (is_model ? JsonEditor(manifest->text(), manifest->json().root) : JsonEditor("", {})).new_file(members);
  return change;
}

void select_inserted(Action& action, std::string_view path, std::string_view text) {
  const auto select = [&](std::string_view inserted, std::size_t offset) {
    const std::size_t found = inserted.rfind(text);
    if (found != kNotFound) action.selection = {std::string(path), Span::at(offset + found, text.size())};
  };
  if (const auto created = action.change.new_files.find(std::string(path)); created != action.change.new_files.end()) {
    return select(created->second, 0);
  }
  std::vector<TextEdit> edits = action.change.edits.at(std::string(path));
  std::stable_sort(edits.begin(), edits.end(), [](const TextEdit& a, const TextEdit& b) { return a.span < b.span; });
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const TextEdit& edit : edits) {
    select(edit.text, edit.span.begin + added - removed);
    added += edit.text.size();
    removed += edit.span.size();
  }
}

}  // namespace opengdd
