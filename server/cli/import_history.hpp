#pragma once

#include <optional>
#include <string>

#include "core/sheet/history.hpp"
#include "server/cli/context.hpp"

namespace opengdd {

/// Keeps a package's ImportHistory in the user's folder for state, so that the package gains no file.
class HistoryFile {
 public:
  HistoryFile(const CommandContext& context, const PackageFolder& folder);

  /// Empty when there is none.
  ImportHistory read() const;
  /// The import has been made by now, so a failure is only a warning.
  void write(const ImportHistory& history) const;

 private:
  const CommandContext& context_;
  /// Nothing when the user has no home.
  std::optional<std::string> path_;
};

/// A sheet's ImportOptions::file: the same from any working folder, and with the name that the user gave it.
std::string name_of_sheet(const CommandContext& context, const std::string& path);

}  // namespace opengdd
