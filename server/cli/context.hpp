#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "server/operations/package_loader.hpp"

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

/// All that a command can reach.
class CommandContext : public PackageLoader {
 public:
  using PackageLoader::PackageLoader;

  /// Throws a UsageError when `folder` is no folder.
  PackageFolder& require_package(const std::string& folder, Reach reach = Reach::Design) {
    return *or_usage_error(load_package(folder, reach));
  }

  /// The same, and also when it holds no design.
  PackageFolder& require_design(const std::string& folder) {
    PackageFolder& loaded = require_package(folder);
    or_usage_error(check_holds_design(loaded));
    return loaded;
  }
  /// Null when `folder` is no folder, which a report then tells.
  PackageFolder* package_if_any(const std::string& folder, Reach reach = Reach::Design, CheckOptions options = {}) {
    return root_of(folder) ? or_usage_error(load_package(folder, reach, options)) : nullptr;
  }

  /// Throws a UsageError when the output cannot be written.
  void print(std::string_view text) const;
  /// On stderr.
  void print_error(std::string_view message) const { print_error(Explanation{std::string(message)}); }
  void print_error(const Explanation& explanation) const;
  void print_notes(const std::vector<std::string>& notes) const;
  /// Prints why the design or the choices allow no result, and returns kExitFailure. The reason's lines after the first
  /// are indented. A script that `wants_json` gets it as `error` too.
  int refuse(const Failure& failure, bool wants_json = false) const;
};

/// One line of a report, whatever the names in it hold.
template <typename... Args>
std::string report_line(fmt::format_string<Args...> text, Args&&... args) {
  return one_line(fmt::format(text, std::forward<Args>(args)...)) + '\n';
}

/// The same for each line of a text.
std::string indented_lines(std::string_view text, std::string_view indent = "  ");
/// An indented line for each, with its place.
std::string excerpts_text(const std::vector<Excerpt>& excerpts);

/// JSON as a command prints it. Bytes that are not UTF-8 are replaced.
template <typename AnyJson>
std::string indented_json(const AnyJson& json) {
  return json.dump(2, ' ', false, AnyJson::error_handler_t::replace) + '\n';
}

}  // namespace opengdd
