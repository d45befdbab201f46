#include "core/model/edits/trial.hpp"

#include "core/format/build_record/record.hpp"
#include "core/index/faults.hpp"
#include "core/index/package.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// An edit moves the text after it, so past a few, one replacement of the whole is cheaper.
constexpr std::size_t kMostSingleEdits = 64;

/// Returns the edits that undo these.
std::vector<TextEdit> edit_in_index(Package& package, const std::string& path, std::vector<TextEdit> edits) {
  const File& file = *package.file(path);
  std::ranges::stable_sort(edits, {}, &TextEdit::span);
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

bool can_be_regression(const Finding& finding) {
  const bool is_doubtful = finding.severity == Severity::Hint || finding.severity == Severity::Safety ||
                           finding.can_be_postponed || finding.code == Code::AdviceNearCitation;
  return !is_doubtful && finding.place.file().path != kBuildRecordFile;
}

std::string member_marked_by(const Finding& finding) {
  if (finding.place.file().type->layout != Layout::Json) return "";
  const auto path = json_path_at(finding.place.file().json().root, finding.place.in_file().begin);
  if (path.size() > 1) return path[1]->key;
  const auto* missing = finding.fault<MissingField>();
  return missing == nullptr ? "" : missing->field;
}

using FindingsByCode = std::map<Code, std::vector<Regression>>;

FindingsByCode weighed_findings(const Package& package, const std::set<std::string>& paths) {
  FindingsByCode found;
  for (const std::string& path : paths) {
    const File* file = package.file(path);
    for (const Finding* finding : file == nullptr ? std::vector<const Finding*>() : findings_of(*file)) {
      if (can_be_regression(*finding))
        found[finding->code].push_back(
            {finding->code, path, finding->message, finding->severity, member_marked_by(*finding)});
    }
  }
  return found;
}

std::string path_before_moves(const Change& change, const std::string& path) {
  for (const auto& [from, to] : change.moves) {
    if (path == to || path.starts_with(to + '/')) return from + path.substr(to.size());
  }
  return path;
}

/// Keeps a change in the index for as long as it lives, and hides it from whoever publishes the changed files.
class TrialEdit {
 public:
  TrialEdit(Package& package, const Change& change)
      : package_(package), unpublished_(package.take_changed_files()), undo_(make_change(package, change)) {}
  TrialEdit(const TrialEdit&) = delete;
  TrialEdit& operator=(const TrialEdit&) = delete;
  ~TrialEdit() {
    undo_();
    package_.put_back_changed_files(std::move(unpublished_));
  }

 private:
  Package& package_;
  std::set<std::string> unpublished_;
  std::function<void()> undo_;
};

/// The findings of the files that the change has an effect on: without it, and with it.
std::pair<FindingsByCode, FindingsByCode> findings_around(Package& package, const Change& change,
                                                          const std::function<void()>& inspect) {
  std::set<std::string> touched;
  FindingsByCode after;
  {
    const TrialEdit trial(package, change);
    touched = package.take_changed_files();
    after = weighed_findings(package, touched);
    if (inspect) inspect();
  }
  return {weighed_findings(package, touched), std::move(after)};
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

std::optional<Regression> first_regression_from(Package& package, const Change& change,
                                                const std::function<void()>& inspect) {
  auto [before, after] = findings_around(package, change, inspect);
  for (const auto& [code, found] : after) {
    if (found.size() <= before[code].size()) continue;
    std::set<std::string_view> known;
    for (const Regression& each : before[code]) known.insert(each.message);
    const auto fresh =
        std::ranges::find_if(found, [&](const Regression& each) { return !known.contains(each.message); });
    return fresh == found.end() ? found.front() : *fresh;
  }
  return std::nullopt;
}

std::vector<Regression> regressions_from(Package& package, const Change& change, const std::function<void()>& inspect) {
  auto [before, after] = findings_around(package, change, inspect);
  std::vector<Regression> brought;
  for (auto& [code, found] : after) {
    std::set<std::pair<std::string, std::string>> known;
    for (const Regression& each : before[code]) known.emplace(each.path, each.message);
    for (Regression& each : found) {
      if (!known.contains({each.path, each.message})) brought.push_back(std::move(each));
    }
  }
  return brought;
}

Result<Change> followed_by(Package& package, Result<Change> first, const std::function<Result<Change>()>& next) {
  if (!first) return first;
  Result<Change> second;
  std::map<std::string, std::string> changed_twice;
  {
    const TrialEdit trial(package, *first);
    second = next();
    if (!second) return second;
    for (auto& [path, edits] : std::exchange(second->edits, {})) {
      const std::string origin = path_before_moves(*first, path);
      if (first->edits.contains(origin) || first->new_files.contains(origin))
        changed_twice[origin] = apply_edits(package.file(path)->text(), edits);
      second->edits[origin] = std::move(edits);
    }
  }
  first->add(*second).new_files.merge(second->new_files);
  std::erase_if(first->doubtful, [&](const auto& edit) { return changed_twice.contains(edit.first); });
  for (auto& [path, text] : changed_twice) {
    first->edits.erase(path);
    if (first->new_files.contains(path)) {
      first->new_files[path] = std::move(text);
    } else {
      first->add(path, difference(package.file(path)->text(), text));
    }
  }
  return first;
}

}  // namespace opengdd
