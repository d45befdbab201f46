#include "server/operations/diff.hpp"

#include "core/diff/compare.hpp"
#include "core/index/paths.hpp"
#include "core/model/linked_files.hpp"
#include "core/text/git_filters.hpp"
#include "core/text/sha256.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Git LFS commits a few lines that name the contents.
bool is_pointer_to(std::string_view pointer, std::string_view contents) {
  return is_lfs_pointer(pointer) && contains(pointer, "oid sha256:" + sha256(contents));
}

bool have_same_contents(std::string a, std::string b) {
  if (a == b || is_pointer_to(a, b) || is_pointer_to(b, a)) return true;
  if (a.find('\0') != kNotFound) return false;
  std::erase(a, '\r');
  std::erase(b, '\r');
  return a == b;
}

bool is_same_file(const PackageFolder& before, const PackageFolder& after, const GitStatus& git,
                  const std::string& path) {
  if (const auto known = git.is_unchanged.find(path); known != git.is_unchanged.end()) return known->second;
  constexpr std::size_t kMostBytes = 64 * kMebibyte;
  const auto read = [&](const PackageFolder& side) {
    return side.files().read(join_path(side.root(), path), kMostBytes);
  };
  FileBytes fresh = read(after);
  if (fresh.failure) return false;
  FileBytes old = read(before);
  return !old.failure && have_same_contents(std::move(old.bytes), std::move(fresh.bytes));
}

class OtherFileComparison {
 public:
  OtherFileComparison(const PackageFolder& before, const PackageFolder& after, const GitStatus& git)
      : sides_{&before, &after}, git_(git) {}

  std::set<std::string> run() && {
    // A package may be the top of a whole game, so the folders nearest to the design come first.
    constexpr std::size_t kMostFiles = 500;
    for (; !folders_.empty(); folders_.pop_front()) {
      const std::string& folder = folders_.front();
      const Entries entries = entries_in(folder);
      seen_ += entries.size();
      if (seen_ > kMostFiles && !folder.empty()) {
        seen_ -= entries.size();
        paths_.insert(folder + '/');
        continue;
      }
      for (const auto& [path, types] : entries) visit(path, types);
    }
    return std::move(paths_);
  }

 private:
  /// What each package has at a path.
  using Types = std::array<std::optional<Entry::Type>, 2>;
  using Entries = std::map<std::string, Types>;

  Entries entries_in(const std::string& folder) const {
    Entries entries;
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      const PackageFolder& package = *sides_.at(side);
      const std::string place = join_path(package.root(), folder);
      if (package.files().status_of(place).value_or(FileStatus()).type != Entry::Type::Folder) continue;
      for (const auto& [name, status] : package.files().list(place).entries) {
        const std::string path = join_path(folder, name);
        const File* known = package.package().file(path);
        const bool is_clutter = status.type == Entry::Type::Folder
                                    ? is_skipped_folder(name) && before(path, '/') != kCollectionsFolder
                                    : (name.starts_with('.') && path != kSettingsFile) || is_editor_scratch_file(name);
        if (is_clutter || name == ".git" || git_.is_ignored(path)) continue;
        if (known == nullptr || !is_part_of_design(*known)) entries[path].at(side) = status.type;
      }
    }
    return entries;
  }

  void visit(const std::string& path, const Types& types) {
    if (is_among(Entry::Type::Folder, types)) folders_.push_back(path);
    if (!is_among(Entry::Type::File, types)) return;
    if (types[0] != types[1] || !is_same_file(*sides_[0], *sides_[1], git_, path)) paths_.insert(path);
  }

  std::array<const PackageFolder*, 2> sides_;
  const GitStatus& git_;
  std::deque<std::string> folders_{""};
  std::size_t seen_ = 0;
  std::set<std::string> paths_;
};

Result<> check_side(const PackageFolder& folder, std::string_view name) {
  const Result<> checked =
      check_comparable(folder.package()).and_then([&] { return check_encodings(folder.package()); });
  if (!checked) return Failure{fmt::format("cannot compare {}: {}", name, checked.error().reason)};
  return {};
}

}  // namespace

bool GitStatus::is_ignored(std::string_view path) const {
  while (!path.empty() && !ignored.contains(path)) path = before_last(path, '/');
  return !path.empty();
}

std::vector<Difference> compare_pictures(const ComparedPackages& packages) {
  std::vector<Difference> differences;
  for (const LinkedFile& picture : pictures_of(packages.present.package())) {
    const auto path = normalized_path(picture.path);
    if (!path || packages.git.is_ignored(*path)) continue;
    const auto is_in = [&](const PackageFolder& side) {
      const auto real = resolve_path_to(side.files(), Entry::Type::File, join_path(side.root(), *path));
      return real && path_below(side.root(), *real);
    };
    const bool was = is_in(packages.earlier);
    const bool is = is_in(packages.present);
    if (was == is && (!is || is_same_file(packages.earlier, packages.present, packages.git, *path))) continue;
    const Difference::Kind other = is ? Difference::Kind::Added : Difference::Kind::Removed;
    differences.push_back({Difference::Subject::Picture, was == is ? Difference::Kind::Changed : other,
                           Excerpt::at(*picture.place.file, picture.place.span.begin, picture.path)});
  }
  return differences;
}

Result<DesignReview> review_of(const ComparedPackages& packages, bool wants_all) {
  const auto& [before, after, git, before_name, after_name, is_since_revision] = packages;
  // All of a design is new since a revision from before it began.
  Result<> checked =
      is_since_revision && is_empty_design(before.package()) ? Result<>() : check_side(before, before_name);
  if (checked) checked = check_side(after, after_name);
  if (!checked) return checked.error();
  const bool is_complete = wants_all || is_since_revision;
  const auto compare = is_complete ? compare_everything : compare_designs;
  DesignReview review{compare(before.package(), after.package()), OtherFileComparison(before, after, git).run(),
                      is_complete};
  if (!is_complete) {
    review.other_files.merge(files_with_more_differences(before.package(), after.package(), review.differences));
    return review;
  }
  for (Difference& picture : compare_pictures(packages)) {
    review.other_files.erase(picture.name.text);
    review.differences.push_back(std::move(picture));
  }
  return review;
}

api::Review review_report(const DesignReview& review) {
  const auto side = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
  api::Review report{{}, review.other_files};
  report.differences.reserve(review.differences.size());
  for (const Difference& each : review.differences) {
    report.differences.push_back({word_for(each.subject), word_for(each.kind), each.name.text, each.name.file,
                                  each.name.line, side(each.before), side(each.after), each.citations,
                                  side(each.preset)});
  }
  return report;
}

}  // namespace opengdd
