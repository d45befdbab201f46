#pragma once

#include <stdexcept>
#include <string>

#include "server/disk/package_folder.hpp"

namespace opengdd {

constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

/// A command cannot do what it was asked. The program prints the message and exits with kExitUsage.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The checked package in `folder`, or null when that is no folder. It lives until the process ends.
PackageFolder* load_package(const std::string& folder, CheckOptions options = {});
/// Throws a UsageError when `folder` is no folder.
const Package& require_package(const std::string& folder);

void print(std::string_view text);
/// One line on stderr.
void print_error(std::string_view message);
/// The text with every control character but the line feed replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// What to say of a path that `load_package` could not load.
std::string not_a_folder(const std::string& path);

/// JSON as every command prints it. Bytes that are not UTF-8 are replaced.
template <typename AnyJson>
std::string indented_json(const AnyJson& json) {
  return json.dump(2, ' ', false, AnyJson::error_handler_t::replace) + '\n';
}

}  // namespace opengdd
