#include "server/commands/init.hpp"

#include <filesystem>
#include <fstream>

#include "core/format/paths.hpp"
#include "core/format/starter.hpp"
#include "core/text/strings.hpp"
#include "server/commands/command.hpp"

namespace opengdd {

int run_init(const std::string& folder) {
  for (const std::string_view name : kRequiredFiles) {
    const std::string path = join_path(folder, name);
    if (status_of(path))
      throw UsageError(path + " already exists, so nothing was written. Name a new or empty folder.");
  }
  std::error_code error;
  std::filesystem::create_directories(filesystem_path(folder), error);
  if (error) throw UsageError(fmt::format("cannot create the folder {}: {}", folder, error.message()));

  const std::string root = real_path(folder);
  for (const std::string_view name : kRequiredFiles) {
    std::ofstream file(filesystem_path(join_path(folder, name)), std::ios::binary);
    if (!(file << starter_text(name, after_last(root, '/')) << std::flush))
      throw UsageError("cannot write " + join_path(folder, name));
  }
  print(printable(fmt::format("Wrote a new package in {}. Open that folder in your editor, and start with {}.\n", root,
                              kMechanicsFile)));
  return kExitSuccess;
}

}  // namespace opengdd
