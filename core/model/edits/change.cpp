#include "core/model/edits/change.hpp"

#include "core/text/strings.hpp"

namespace opengdd {

Change Change::of(std::string_view path, TextEdit edit) { return Change().add(path, std::move(edit)); }

Change& Change::add(std::string_view path, TextEdit edit) {
  edits[std::string(path)].push_back(std::move(edit));
  return *this;
}

Change& Change::add(const Change& other) {
  for (const auto& [path, list] : other.edits) edits[path].insert(edits[path].end(), list.begin(), list.end());
  doubtful.insert(other.doubtful.begin(), other.doubtful.end());
  return *this;
}

Change& Change::select(const std::string& path, std::string_view text, std::string_view label) {
  const auto select_in = [&](std::string_view inserted, std::size_t offset) {
    if (!contains(inserted, label)) return;
    const std::size_t found =
        label.empty() ? inserted.rfind(text) : inserted.find(text, inserted.find(label) + label.size());
    if (found != kNotFound) selection = {path, Span::at(offset + found, text.size())};
  };
  if (const auto created = new_files.find(path); created != new_files.end()) {
    select_in(created->second, 0);
    return *this;
  }
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const TextEdit& edit : in_text_order(edits.at(path))) {
    select_in(edit.text, edit.span.begin + added - removed);
    added += edit.text.size();
    removed += edit.span.size();
  }
  return *this;
}

std::string text_after(const Design& design, const Change& change, const std::string& path) {
  if (const auto created = change.new_files.find(path); created != change.new_files.end()) return created->second;
  const auto edits = change.edits.find(path);
  return apply_edits(design.contents(path)->text(),
                     edits == change.edits.end() ? std::vector<TextEdit>() : edits->second);
}

}  // namespace opengdd
