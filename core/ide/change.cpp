#include "core/ide/change.hpp"

#include "core/index/package.hpp"

namespace opengdd {

Change Change::of(std::string_view path, TextEdit edit) { return Change().add(path, std::move(edit)); }

Change& Change::add(std::string_view path, TextEdit edit) {
  edits[std::string(path)].push_back(std::move(edit));
  return *this;
}

std::string text_after(const Package& package, const Change& change, const std::string& path) {
  if (const auto created = change.new_files.find(path); created != change.new_files.end()) return created->second;
  const auto edits = change.edits.find(path);
  return apply_edits(package.file(path)->text(), edits == change.edits.end() ? std::vector<TextEdit>() : edits->second);
}

}  // namespace opengdd
