#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <typeindex>
#include <vector>

#include "core/index/file.hpp"
#include "core/index/graph.hpp"
#include "core/index/pieces.hpp"

namespace opengdd {

struct CheckOptions {
  /// Also look for review hints (§2d).
  bool review = false;

  bool operator==(const CheckOptions&) const = default;
};

/// How much costly advice an update gives. Errors and warnings are always complete, and advice that is left for
/// later is absent meanwhile, never stale. The budgets count steps, so they are the same on every machine.
enum class Effort : std::uint8_t {
  ErrorsOnly,
  /// What the latest changes call for, within a budget that a small package never reaches.
  OneEdit,
  /// A short stretch of what was postponed.
  OneSlice,
  Everything,
};

/// Says how a path is read and checked. The result must outlive the package.
using Classifier = const FileType& (*)(std::string_view path, const Entry& entry);

/// The index of one package. Change its files, call `update`, then read it through a View.
/// The results depend on the files alone, never on the order of the changes that led to them.
class Package {
 public:
  using Files = std::map<std::string, std::unique_ptr<File>, std::less<>>;

  explicit Package(Classifier classifier, CheckOptions options = {});
  Package(const Package&) = delete;
  Package& operator=(const Package&) = delete;
  ~Package() = default;

  const FileType& type_of(std::string_view path, const Entry& entry) const { return classifier_(path, entry); }
  /// Adds or replaces a file or folder. Folders above it are not implied.
  void set_file(const std::string& path, Entry entry, std::string text = "");
  /// The file must exist.
  void edit_file(std::string_view path, Span span, std::string_view replacement);
  void remove_file(std::string_view path);
  void set_options(CheckOptions options);

  /// Runs the checks that the changes call for, and returns how many ran.
  std::size_t update(Effort effort = Effort::Everything);
  bool has_postponed_advice() const { return graph_.has_postponed_advice(); }
  /// The paths whose text or findings have changed since the last call.
  std::set<std::string> take_changed_files();
  void put_back_changed_files(std::set<std::string> paths) { graph_.changed_files().merge(paths); }
  /// Whether any JSON file has changed, or any file has come or gone, since the last call.
  bool take_data_changes();

  const File* file(std::string_view path) const;
  const Files& files() const { return files_; }
  const Graph& graph() const { return graph_; }
  const CheckOptions& options() const { return options_; }

  /// Something that is worked out from the JSON files as a whole. It is made from `arguments` on first use, and dropped
  /// when one of those files changes or has its names declared again.
  template <typename Derived, typename... Arguments>
  Derived& derived(const Arguments&... arguments) const {
    std::shared_ptr<void>& slot = derived_[typeid(Derived)];
    if (!slot) slot = std::make_shared<Derived>(arguments...);
    return *static_cast<Derived*>(slot.get());
  }

 private:
  std::size_t run(Task& task, Results& results);
  void start(Piece& piece, const std::vector<Pass>& passes);
  void adopt(const File& file, PieceChanges changes);
  void refuse_if_too_long(const File& file);
  void announce_entry(std::string_view path);
  void announce_data();

  Classifier classifier_;
  CheckOptions options_;
  Graph graph_;
  Files files_;
  bool has_data_changes_ = false;
  mutable std::map<std::type_index, std::shared_ptr<void>> derived_;
  /// A JSON file has changed and its checks have yet to run, so the next update drops whatever is derived meanwhile.
  bool has_unchecked_data_ = false;
  /// Queued tasks and stale findings may point at these until the next update.
  std::vector<std::unique_ptr<File>> removed_files_;
  std::vector<std::unique_ptr<Piece>> removed_pieces_;
};

}  // namespace opengdd
