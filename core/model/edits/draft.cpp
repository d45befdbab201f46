#include "core/model/edits/draft.hpp"

#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// An edit moves the text after it, so past a few, one replacement of the whole is cheaper.
constexpr std::size_t kMostSingleEdits = 64;

/// Returns the edits that undo these.
std::vector<TextEdit> edit_in_index(Package& package, const std::string& path, std::vector<TextEdit> edits) {
  const File& file = *package.file(path);
  edits = in_text_order(std::move(edits));
  std::vector<TextEdit> opposites;
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const TextEdit& edit : edits) {
    opposites.push_back(
        {Span::at(edit.span.begin + added - removed, edit.text.size()), std::string(edit.span.in(file.text()))});
    added += edit.text.size();
    removed += edit.span.size();
  }
  if (edits.size() > kMostSingleEdits) {
    package.set_file(path, file.entry, apply_edits(file.text(), edits));
  } else {
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) package.edit_file(path, edit->span, edit->text);
  }
  return opposites;
}

void move_in_index(Package& package, const std::string& from, const std::string& to) {
  for (const std::string& path : paths_at(package, from)) {
    const File& file = *package.file(path);
    package.set_file(to + path.substr(from.size()), file.entry, std::string(file.text()));
    package.remove_file(path);
  }
}

/// Returns the paths that it added: the file's, and those of the folders that it needed.
std::vector<std::string> create_in_index(Package& package, const std::string& path, const std::string& text) {
  std::vector<std::string> created{path};
  package.set_file(path, {}, text);
  for (std::string_view folder = before_last(path, '/'); package.file(folder) == nullptr;
       folder = before_last(folder, '/')) {
    package.set_file(created.emplace_back(folder), {.type = Entry::Type::Folder});
  }
  return created;
}

std::string path_before_moves(const Change& change, const std::string& path) {
  for (const auto& [from, to] : change.moves) {
    if (path == to || path.starts_with(to + '/')) return from + path.substr(to.size());
  }
  return path;
}

}  // namespace

std::function<void()> make_change(Package& package, const Change& change) {
  std::vector<std::string> created;
  std::map<std::string, std::vector<TextEdit>> opposites;
  for (const auto& [path, text] : change.new_files)
    std::ranges::move(create_in_index(package, path, text), std::back_inserter(created));
  for (const auto& [path, edits] : change.edits) opposites[path] = edit_in_index(package, path, edits);
  for (const auto& [from, to] : change.moves) move_in_index(package, from, to);
  std::map<std::string, std::pair<Entry, std::string>> removed;
  for (const std::string& path : change.removals) {
    removed[path] = {package.file(path)->entry, std::string(package.file(path)->text())};
    package.remove_file(path);
  }
  package.update(Effort::OneEdit);
  return [&package, created, opposites, removed, moves = change.moves] {
    for (const auto& [path, file] : removed) package.set_file(path, file.first, file.second);
    for (const auto& [from, to] : moves) move_in_index(package, to, from);
    for (const auto& [path, edits] : opposites) edit_in_index(package, path, edits);
    for (const std::string& path : created) package.remove_file(path);
    package.update(Effort::OneEdit);
  };
}

Draft::Draft(Package& package) : package_(package), unpublished_(package.take_changed_files()) {}

Draft::~Draft() {
  take_back();
  package_.put_back_changed_files(std::move(unpublished_));
}

void Draft::make(const Change& change) {
  if (change.is_empty()) return;
  compose(change);
  undos_.push_back(make_change(package_, change));
}

Result<> Draft::try_make(const Result<Change>& change) {
  return change.map([&](const Change& made) { make(made); });
}

void Draft::take_back() {
  for (; !undos_.empty(); undos_.pop_back()) undos_.back()();
}

Result<Change> Draft::finish_with(const Result<Change>& last) {
  if (!last) return last;
  compose(*last);
  return std::move(all_);
}

void Draft::compose(const Change& next) {
  all_.new_files.insert(next.new_files.begin(), next.new_files.end());
  for (const auto& [path, span] : next.doubtful) all_.doubtful.emplace(path_before_moves(all_, path), span);
  for (const auto& [path, edits] : next.edits) {
    const std::string origin = path_before_moves(all_, path);
    std::string text = apply_edits(package_.file(path)->text(), edits);
    if (all_.new_files.contains(origin)) {
      all_.new_files[origin] = std::move(text);
      continue;
    }
    const auto [original, is_first] = originals_.try_emplace(origin, package_.file(path)->text());
    all_.edits[origin] = is_first ? edits : std::vector{difference(original->second, text)};
    if (text == original->second) all_.edits.erase(origin);
    if (!is_first) std::erase_if(all_.doubtful, [&](const auto& edit) { return edit.first == origin; });
  }
  for (const auto& [from, to] : next.moves) {
    if (auto created = all_.new_files.extract(from)) {
      all_.new_files[to] = std::move(created.mapped());
    } else {
      all_.moves[path_before_moves(all_, from)] = to;
    }
  }
  all_.removals.insert(next.removals.begin(), next.removals.end());
  if (next.selection) all_.selection = next.selection;
}

}  // namespace opengdd
