#include "core/model/edits/draft.hpp"

#include "core/model/edits/trial.hpp"

namespace opengdd {

Draft::~Draft() {
  for (; !opposites_.empty(); opposites_.pop_back()) opposites_.back()();
}

void Draft::remember(const std::string& path) {
  if (!origins_.contains(path)) origins_[path] = {path, std::string(package_.file(path)->text())};
}

void Draft::make(const Change& change) {
  if (change.is_empty()) return;
  for (const auto& [path, text] : change.new_files) origins_[path] = {};
  for (const auto& [path, edits] : change.edits) remember(path);
  for (const auto& [from, to] : change.moves) {
    remember(from);
    origins_[to] = std::move(origins_.extract(from).mapped());
  }
  opposites_.push_back(make_change(package_, change));
}

Change Draft::change() const {
  Change all;
  for (const auto& [path, origin] : origins_) {
    const std::string_view text = package_.file(path)->text();
    if (origin.path.empty()) {
      all.new_files[path] = text;
      continue;
    }
    if (text != origin.text) all.add(origin.path, {{0, origin.text.size()}, std::string(text)});
    if (path != origin.path) all.moves[origin.path] = path;
  }
  return all;
}

}  // namespace opengdd
