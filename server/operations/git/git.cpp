#include "server/operations/git/git.hpp"

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"
#include "server/operations/git/tar.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

GitEntry::Type entry_type_of_mode(std::string_view mode) {
  if (mode == "160000") return GitEntry::Type::Submodule;
  return mode == "120000" ? GitEntry::Type::Link : GitEntry::Type::File;
}

/// A hook's variables name its repository in a way that is wrong in any other folder, and in any submodule. This unsets
/// them, and returns the options that name the repository when git could not find it by itself.
std::vector<std::string> take_repository_variables(Terminal& terminal, bool can_be_found) {
  std::vector<std::string> options;
  if (terminal.variable("GIT_DIR") && (!can_be_found || terminal.variable("GIT_WORK_TREE"))) {
    const auto run = terminal.run_program({"git", "rev-parse", "--absolute-git-dir", "--show-toplevel"});
    if (run && run->exit_code == 0) {
      options = {fmt::format("--git-dir={}", before(run->output, '\n')),
                 fmt::format("--work-tree={}", before(after(run->output, '\n'), '\n'))};
    }
  }
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}) terminal.unset_variable(name);
  return options;
}

Result<ProgramRun> start_git(Terminal& terminal, const std::vector<std::string>& words) {
  auto run = terminal.run_program(words);
  if (run) return run;
  return Failure{
      fmt::format("this needs git, which did not start: {}. Install git, and put it on the PATH.", run.error().reason)};
}

}  // namespace

Result<GitFolder> GitFolder::open(const FileSystem& files, Terminal& terminal, const std::string& folder) {
  GitFolder git(files, terminal, folder, "");
  git.options_ = take_repository_variables(terminal, is_in_repository(files, folder));
  const auto run = git.start({"rev-parse", "--show-toplevel", "--show-prefix"});
  if (!run) return run.error();
  const std::string top(before(run->output, '\n'));
  if (run->exit_code != 0 || top.empty())
    return Failure{fmt::format("this needs a git repository, and git cannot open one at {}.", folder)};
  git.top_ = real_path(files, top);
  git.prefix_ = before_last(after(run->output, '\n'), '/');
  return git;
}

bool GitFolder::is_in_repository(const FileSystem& files, const std::string& folder) {
  for (std::string each = folder; !each.empty(); each = parent_path(each)) {
    if (files.status_of(join_path(each, ".git"))) return true;
  }
  return false;
}

std::optional<GitFolder> GitFolder::in_superproject() const {
  const auto outer = first_line({"rev-parse", "--show-superproject-working-tree"});
  if (!outer) return std::nullopt;
  const std::string top = real_path(*files_, *outer);
  const auto submodule = path_below(top, top_);
  if (!submodule || submodule->empty()) return std::nullopt;
  return GitFolder(*files_, *terminal_, top,
                   prefix_.empty() ? std::string(*submodule) : join_path(*submodule, prefix_));
}

std::optional<GitFolder> GitFolder::submodule_at(const std::string& path) const {
  const std::string top = join_path(top_, join_path(prefix_, path));
  return files_->status_of(join_path(top, ".git")) ? std::optional(GitFolder(*files_, *terminal_, top, ""))
                                                   : std::nullopt;
}

GitFolder GitFolder::before_any_move(const std::string& commit) const {
  const std::string tuning = join_path(prefix_, kTuningFile);
  GitFolder earlier = *this;
  if (run({"rev-parse", "--verify", "--quiet", commit + ':' + tuning})) return earlier;
  const std::string renames = run({"diff-index", "-z", "-M", "--name-status", "--diff-filter=R", commit, "--",
                                   fmt::format(":(glob)**/{}", kTuningFile)})
                                  .value_or("");
  // Each is "R<score>", the old path and the new.
  const std::vector<std::string_view> words = split(renames, '\0');
  for (std::size_t i = 2; i < words.size(); i += 3) {
    if (words[i] == tuning) earlier.prefix_ = before_last(words[i - 1], '/');
  }
  return earlier;
}

std::optional<std::string> GitFolder::commit_of(const std::string& revision) const {
  // git would take it for an option.
  if (revision.starts_with('-')) return std::nullopt;
  const auto id = first_line({"rev-parse", "--verify", "--quiet", revision + "^{commit}"});
  return id && consists_of(*id, is_hex) ? id : std::nullopt;
}

std::optional<std::string> GitFolder::merge_base_with(const std::string& commit) const {
  std::vector<std::string> arguments{"merge-base", commit, "HEAD"};
  // Until a merge is committed, the work tree holds what HEAD's history does not.
  if (auto merged = commit_of("MERGE_HEAD")) arguments.push_back(std::move(*merged));
  return first_line(arguments);
}

std::optional<std::string> GitFolder::submodule_commit(const std::string& commit, const std::string& top) const {
  const std::string line =
      first_line({"ls-tree", commit, "--", fmt::format(":(literal){}", path_below(top_, top).value_or(""))})
          .value_or("");
  if (entry_type_of_mode(before(line, ' ')) != GitEntry::Type::Submodule) return std::nullopt;
  return std::string(after_last(before(line, '\t'), ' '));
}

Result<GitEntries> GitFolder::entries_at(const std::string& commit) const {
  // Each is "<mode> <type> <id>\t<path>". Asking for sizes too would make a partial clone fetch every file.
  const auto lines = list({"ls-tree", "-r", commit});
  if (!lines) return lines.error();
  GitEntries entries;
  for (const std::string& line : *lines) {
    entries[path_in_folder(after(line, '\t'))] = {entry_type_of_mode(before(line, ' ')),
                                                  std::string(after_last(before(line, '\t'), ' '))};
  }
  // What is not below the folder, as when that was a file then.
  entries.erase("");
  return entries;
}

Result<GitEntries> GitFolder::index_entries() const {
  // Each is "<tag> <mode> <id> <stage>\t<path>".
  const auto lines = list({"ls-files", "--stage", "-v"});
  if (!lines) return lines.error();
  const auto touched = list({"diff-files", "--name-only", "--ignore-submodules"});
  if (!touched) return touched.error();
  GitEntries entries;
  for (const std::string& line : *lines) {
    const std::vector<std::string_view> words = split(before(line, '\t'), ' ');
    if (words.size() < 4) continue;
    const std::string_view path = after(line, '\t');
    GitEntry entry{entry_type_of_mode(words[1]), std::string(words[2])};
    // git does not look at a file with any other tag, which may therefore have been edited.
    if (words[0] == "H") entry.on_disk = GitEntry::OnDisk::Same;
    if (equals_ignoring_case(words[0], "S") && !files_->status_of(join_path(top_, path)))
      entry.on_disk = GitEntry::OnDisk::Absent;
    entries[path_in_folder(path)] = std::move(entry);
  }
  for (const std::string& path : *touched) entries[path_in_folder(path)].on_disk = GitEntry::OnDisk::Unknown;
  return entries;
}

Result<std::set<std::string>> GitFolder::ignored_paths() const {
  std::set<std::string> paths;
  if (!prefix_.empty() && run({"check-ignore", "--quiet", "--", "./" + prefix_})) return paths;
  const auto lines = list({"ls-files", "--others", "--ignored", "--exclude-standard", "--directory"});
  if (!lines) return lines.error();
  for (const std::string& line : *lines)
    paths.insert(path_in_folder(line.ends_with('/') ? before_last(line, '/') : line));
  paths.erase("");
  return paths;
}

bool GitFolder::is_partial_clone() const {
  return run({"config", "--get-regexp", R"(^(remote\..*\.promisor|extensions\.partialclone)$)"}).has_value();
}

void GitFolder::prefetch(const std::string& commit, const std::vector<std::string>& patterns) const {
  if (!is_partial_clone()) return;
  // Before git counts the lines of a diff, it fetches all the files in it at once.
  const auto empty_tree = first_line({"hash-object", "-t", "tree", "--stdin"});
  std::vector<std::string> arguments{"diff-tree", "-r", "--shortstat", empty_tree.value_or(""), commit + ':' + prefix_};
  arguments.emplace_back("--");
  for (const std::string& pattern : patterns) arguments.push_back(":(glob)" + pattern);
  // A failure shows when a file is read.
  static_cast<void>(run(arguments));
}

Result<std::map<std::string, std::string>> GitFolder::check_out(const std::string& commit,
                                                                const std::vector<std::string>& paths) const {
  // Windows allows a command line of 32,767 characters.
  constexpr std::size_t kMostArgumentBytes = 24'000;
  std::vector<std::string> command{"archive", "--format=tar", commit, "--"};
  // To read the commit's own attributes, git would fetch every file of the commit.
  if (is_partial_clone()) command.insert(command.begin() + 1, "--worktree-attributes");
  std::map<std::string, std::string> contents;
  for (auto next = paths.begin(); next != paths.end();) {
    std::vector<std::string> arguments = command;
    for (std::size_t bytes = 0; next != paths.end() && bytes < kMostArgumentBytes; ++next)
      bytes += arguments.emplace_back(":(literal)" + join_path(prefix_, *next)).size() + 3;
    const auto archive = run(arguments);
    if (!archive) return archive.error();
    for (auto& [path, bytes] : files_in_tar(*archive)) contents[path_in_folder(path)] = std::move(bytes);
  }
  // An archive fills in their placeholders, and a checkout does not.
  const std::string altered = run({"ls-files", "-z", "--", ":(attr:export-subst)"}).value_or("");
  for (const std::string_view path : split(altered, '\0')) contents.erase(path_in_folder(path));
  return contents;
}

Result<std::string> GitFolder::blob(const std::string& id, const std::optional<std::string>& filtered_as) const {
  if (!filtered_as) return run({"cat-file", "blob", id});
  return run({"cat-file", "--filters", "--path=" + join_path(prefix_, *filtered_as), id});
}

Result<> GitFolder::configure(const std::string& name, const std::string& value) const {
  return run({"config", "--local", "--replace-all", name, value}).map([](const std::string& /*output*/) {});
}

Result<ProgramRun> GitFolder::start(const std::vector<std::string>& arguments) const {
  // A file system monitor is a program that the repository's settings name, and it writes in the repository.
  std::vector<std::string> words{"git", "-C", top_, "-c", "core.fsmonitor="};
  words.insert(words.end(), options_.begin(), options_.end());
  words.insert(words.end(), arguments.begin(), arguments.end());
  return start_git(*terminal_, words);
}

Result<std::string> GitFolder::run(const std::vector<std::string>& arguments) const {
  auto outcome = start(arguments);
  if (!outcome) return outcome.error();
  if (outcome->exit_code != 0) return Failure{fmt::format("`git {}` failed in {}", arguments.front(), top_)};
  return std::move(outcome->output);
}

std::optional<std::string> GitFolder::first_line(const std::vector<std::string>& arguments) const {
  const auto output = run(arguments);
  return output && !output->empty() ? std::optional(std::string(before(*output, '\n'))) : std::nullopt;
}

Result<std::vector<std::string>> GitFolder::list(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin() + 1, "-z");
  if (!prefix_.empty()) arguments.insert(arguments.end(), {"--", ":(literal)" + prefix_});
  const auto output = run(arguments);
  if (!output) return output.error();
  const std::vector<std::string_view> lines = split(*output, '\0');
  return std::vector<std::string>(lines.begin(), lines.end() - 1);
}

std::string GitFolder::path_in_folder(std::string_view path_from_top) const {
  return std::string(prefix_.empty() ? path_from_top : path_below(prefix_, path_from_top).value_or(""));
}

Result<bool> git_merge_file(Terminal& terminal, const std::string& base, const std::string& ours,
                            const std::string& theirs, const std::string& marker_size) {
  constexpr int kMostConflictsCounted = 127;
  const auto run = start_git(terminal, {"git", "merge-file", "--marker-size=" + marker_size, "-L", "ours", "-L", "base",
                                        "-L", "theirs", "--", ours, base, theirs});
  if (!run) return run.error();
  if (run->exit_code >= 0 && run->exit_code <= kMostConflictsCounted) return run->exit_code == 0;
  return Failure{"git cannot merge it either. The file still holds our side alone."};
}

}  // namespace opengdd
