#pragma once

#include <list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "server/operations/diff.hpp"
#include "server/workspace/package_folder.hpp"

namespace opengdd {

constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

/// A command cannot do what it was asked. The program prints the message and exits with kExitUsage.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The value, or else a UsageError with the failure's reason.
template <typename Value>
Value or_usage_error(Result<Value> result) {
  if (!result) throw UsageError(result.error().reason);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

/// A program that has run to its end.
struct ProgramRun {
  /// Negative when a signal ended it.
  int exit_code = 0;
  std::string output;
};

/// The streams and the environment of a command.
class Terminal {
 public:
  virtual ~Terminal() = default;

  /// False when it could not all be written.
  virtual bool write(std::string_view bytes) = 0;
  virtual void write_error(std::string_view text) = 0;
  virtual bool shows_color() const = 0;
  virtual std::optional<std::string> variable(const std::string& name) const = 0;
  /// Removes a variable, also for the programs that are run from now on.
  virtual void unset_variable(const std::string& name) = 0;
  /// Finds the first of `arguments` on the PATH, runs it without a shell, and waits. It gets no input, and its errors
  /// go where ours do. A Failure says why it did not start.
  virtual Result<ProgramRun> run_program(const std::vector<std::string>& arguments) = 0;
};

struct ComparedPackages {
  const PackageFolder& earlier;
  const PackageFolder& present;
  GitStatus git;
};

/// All that a command can reach.
class CommandContext {
 public:
  CommandContext(FileSystem& files, Terminal& terminal) : files_(files), terminal_(terminal) {}

  FileSystem& files() const { return files_; }
  const Terminal& terminal() const { return terminal_; }

  /// The checked package in `folder`, or null when that is no folder. It lives until `drop_packages`.
  /// Another command's change is in it in full or not at all. Costly advice is given only with Reach::Everything.
  PackageFolder* load_package(const std::string& folder, Reach reach, CheckOptions options = {});
  /// Throws a UsageError when `folder` is no folder.
  PackageFolder& require_package(const std::string& folder, Reach reach = Reach::Design);
  /// The design in `folder`, and what it was at a git revision: see compare_with_revision. Throws a UsageError when git
  /// cannot give them.
  ComparedPackages require_packages_since(const std::string& revision, const std::string& folder);
  /// Throws a UsageError when either is no folder.
  ComparedPackages require_packages(const std::string& earlier_folder, const std::string& folder);
  /// Waits for the commands that are changing the folder `root`, and undoes a change that was cut short.
  void await_writers_in(const std::string& root) const;
  void drop_packages() { loaded_.clear(); }

  /// Throws a UsageError when the output cannot be written.
  void print(std::string_view text) const;
  bool try_to_print(std::string_view text) const { return terminal_.write(text); }
  /// On stderr.
  void print_error(std::string_view message) const { print_error(Explanation{std::string(message)}); }
  void print_error(const Explanation& explanation) const;
  /// Prints why the design or the choices allow no result, and returns kExitFailure.
  int refuse(const std::vector<Failure>& failures) const;

 private:
  /// `source` is the disk, or a view of it.
  PackageFolder& load(FileSystem& source, const std::string& root, Reach reach, CheckOptions options = {});

  FileSystem& files_;
  Terminal& terminal_;
  std::vector<std::unique_ptr<FileSystem>> revisions_;
  std::list<PackageFolder> loaded_;
};

/// What to say of a path that `load_package` could not load.
std::string not_a_folder(const std::string& path);

/// One line of a report, whatever the names in it hold.
template <typename... Args>
std::string report_line(fmt::format_string<Args...> text, Args&&... args) {
  return one_line(fmt::format(text, std::forward<Args>(args)...)) + '\n';
}

/// JSON as a command prints it. Bytes that are not UTF-8 are replaced.
template <typename AnyJson>
std::string indented_json(const AnyJson& json) {
  return json.dump(2, ' ', false, AnyJson::error_handler_t::replace) + '\n';
}

}  // namespace opengdd
