#include "server/cli/revision_files.hpp"

#include <charconv>

#include "core/index/paths.hpp"
#include "core/language/file_types.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Runs git in one folder.
class Git {
 public:
  Git(Terminal& terminal, std::string folder) : terminal_(terminal), folder_(std::move(folder)) {
    if (terminal.variable("GIT_DIR")) pin_repository();
  }

  const std::string& folder() const { return folder_; }

  Result<ProgramRun> run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), repository_options_.begin(), repository_options_.end());
    arguments.insert(arguments.begin(), {"git", "-C", folder_});
    return terminal_.run_program(arguments);
  }

  ProgramRun require(std::vector<std::string> arguments) const {
    auto outcome = run(std::move(arguments));
    if (!outcome) {
      throw UsageError(fmt::format("--since needs git, which did not start: {}. Install git, and put it on the PATH.",
                                   outcome.error().reason));
    }
    return *std::move(outcome);
  }

 private:
  /// A hook is given its repository in a way that holds only in the current folder.
  void pin_repository() {
    const auto outcome = terminal_.run_program({"git", "rev-parse", "--absolute-git-dir", "--show-toplevel"});
    const auto* run = outcome ? &*outcome : nullptr;
    if (run == nullptr || run->exit_code != 0) return;
    repository_options_ = {fmt::format("--git-dir={}", before(run->output, '\n')),
                           fmt::format("--work-tree={}", before(after(run->output, '\n'), '\n'))};
  }

  Terminal& terminal_;
  std::string folder_;
  std::vector<std::string> repository_options_;
};

/// What `git ls-tree` lists of the folder at a revision.
std::string tree_listing(const Git& git, const std::string& revision) {
  if (!git.require({"rev-parse", "--is-inside-work-tree"}).output.starts_with("true"))
    throw UsageError(fmt::format("--since needs a git repository, and git cannot open one at {}.", git.folder()));
  // git would take it for an option.
  const ProgramRun commit = revision.starts_with('-')
                                ? ProgramRun{kExitFailure, ""}
                                : git.require({"rev-parse", "--verify", "--quiet", revision + "^{commit}"});
  if (commit.exit_code != 0) {
    throw UsageError(
        fmt::format("git knows no revision `{}` here. Name a branch, a tag or a commit, and fetch it first if the "
                    "clone is shallow.",
                    revision));
  }
  const std::string id = commit.output.substr(0, skip_while(commit.output, 0, is_hex));
  ProgramRun tree = git.require({"ls-tree", "-r", "--long", "-z", id});
  if (tree.exit_code != 0) throw UsageError(fmt::format("git cannot list the files of `{}`.", revision));
  if (tree.output.empty())
    throw UsageError(
        fmt::format("`{}` has no files in {}. Name a revision that holds the package.", revision, git.folder()));
  return std::move(tree.output);
}

class RevisionFiles final : public FileSystem {
 public:
  RevisionFiles(Git git, std::string_view listing) : git_(std::move(git)) {
    for (const std::string_view line : split(listing, '\0')) {
      if (!line.empty()) add(line);
    }
    fetch_design();
  }

  std::optional<FileStatus> status_of(const std::string& path) const override {
    const Node* node = find(path);
    return node == nullptr ? std::nullopt : std::optional(node->status);
  }

  std::optional<std::string> resolve(const std::string& path) const override {
    constexpr int kMostLinks = 8;
    constexpr std::size_t kLongestTarget = 4096;
    std::string followed = path;
    for (int links = 0; links <= kMostLinks; ++links) {
      const Node* node = find(followed);
      if (node == nullptr) break;
      if (!node->status.is_link) return followed;
      const std::string target = read(followed, kLongestTarget).bytes;
      const auto inside = normalized_path(join_path(before_last(*path_below(git_.folder(), followed), '/'), target));
      if (!inside || target.starts_with('/')) break;
      followed = join_path(git_.folder(), *inside);
    }
    return std::nullopt;
  }

  FolderListing list(const std::string& folder) const override {
    const Node* node = find(folder);
    if (node == nullptr) return {{}, Failure{"the revision has no such folder"}};
    FolderListing listing;
    for (const std::string& name : node->names)
      listing.entries.emplace_back(name, find(join_path(folder, name))->status);
    return listing;
  }

  FileBytes read(const std::string& path, std::size_t most_bytes) const override {
    const Node* node = find(path);
    if (node == nullptr || node->blob.empty()) return {"", Failure{"the revision has no such file"}};
    if (node->size > most_bytes) return {"", too_large(most_bytes)};
    if (const auto known = design_.find(node->blob); known != design_.end()) return {known->second};
    Blobs fetched = fetch(std::array{node});
    return fetched.empty() ? FileBytes{"", Failure{"git did not give its contents"}}
                           : FileBytes{std::move(fetched[node->blob])};
  }

  std::optional<std::vector<std::string>> await_changes() override { return std::nullopt; }

 private:
  struct Node {
    FileStatus status{Entry::Type::Folder};
    /// The id of its contents, which a folder lacks.
    std::string blob;
    std::size_t size = 0;
    /// Of a folder's entries.
    std::vector<std::string> names;
  };

  /// Contents, by their ids.
  using Blobs = std::map<std::string, std::string>;

  const Node* find(const std::string& path) const {
    const auto inside = path_below(git_.folder(), path);
    const auto found = inside ? nodes_.find(*inside) : nodes_.end();
    return found == nodes_.end() ? nullptr : &found->second;
  }

  /// `line` is "<mode> <type> <id> <padded size>\t<path>". A submodule becomes an empty folder.
  void add(std::string_view line) {
    const std::vector<std::string_view> words = split(before(line, '\t'), ' ');
    const std::string_view path = after(line, '\t');
    if (words.size() < 4 || path.empty()) return;
    for (std::string_view inner = path; !inner.empty(); inner = before_last(inner, '/')) {
      const auto [folder, is_new] = nodes_.try_emplace(std::string(before_last(inner, '/')));
      folder->second.names.emplace_back(after_last(inner, '/'));
      if (!is_new) break;
    }
    Node& node = nodes_[std::string(path)];
    if (words[1] != "blob") return;
    const bool is_link = words[0] == "120000";
    node.status = {is_link ? Entry::Type::Special : Entry::Type::File, is_link, Stamp{}};
    node.blob = words[2];
    std::from_chars(words.back().data(), words.back().data() + words.back().size(), node.size);
  }

  /// A design has thousands of small files, and starting git for each would take seconds.
  void fetch_design() {
    // As many ids as fit on a Windows command line.
    constexpr std::size_t kMostAtOnce = 400;
    std::set<std::string_view> wanted;
    std::vector<const Node*> batch;
    for (const auto& [path, node] : nodes_) {
      const FileType& type = classify_file(path, Entry());
      const bool is_design = !node.blob.empty() && type.layout != Layout::Unread && !type.stands_alone;
      if (is_design && node.size <= type.most_bytes && wanted.insert(node.blob).second) batch.push_back(&node);
      if (batch.size() == kMostAtOnce) design_.merge(fetch(std::exchange(batch, {})));
    }
    if (!batch.empty()) design_.merge(fetch(batch));
  }

  /// git prints the contents end to end, and their sizes tell them apart. Empty when it fails.
  Blobs fetch(std::span<const Node* const> files) const {
    std::vector<std::string> arguments{"show"};
    std::size_t total = 0;
    for (const Node* file : files) {
      arguments.push_back(file->blob);
      total += file->size;
    }
    const auto outcome = git_.run(std::move(arguments));
    const auto* run = outcome ? &*outcome : nullptr;
    if (run == nullptr || run->exit_code != 0 || run->output.size() != total) return {};
    Blobs blobs;
    std::size_t offset = 0;
    for (const Node* file : files) {
      blobs[file->blob] = run->output.substr(offset, file->size);
      offset += file->size;
    }
    return blobs;
  }

  Git git_;
  /// By their paths below the folder.
  std::map<std::string, Node, std::less<>> nodes_;
  Blobs design_;
};

}  // namespace

std::unique_ptr<FileSystem> files_at_revision(Terminal& terminal, const std::string& root,
                                              const std::string& revision) {
  const Git git(terminal, root);
  return std::make_unique<RevisionFiles>(git, tree_listing(git, revision));
}

}  // namespace opengdd
