#include "tests/support/packages.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/text/strings.hpp"

namespace opengdd::testing {

Files read_project_folder(const std::string& folder) {
  const std::filesystem::path root = std::filesystem::path(PROJECT_FOLDER) / folder;
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[entry.path().lexically_relative(root).generic_string()] = text.str();
  }
  return files;
}

std::map<std::string, Files> sample_packages() {
  std::map<std::string, Files> packages;
  for (const std::string& parent : std::vector<std::string>{"examples", "tests/conformance/bases"}) {
    for (const auto& [path, text] : read_project_folder(parent)) {
      if (contains(path, "/"))
        packages[parent + '/' + std::string(before(path, '/'))][std::string(after(path, '/'))] = text;
    }
  }
  // A game that is built from one of them.
  packages.erase("examples/dash-game");
  // Too large for the tests that try every name of every sample. Those of formulas use it.
  packages.erase("examples/emberdeep");
  return packages;
}

void put_file(Package& package, const std::string& path, const std::optional<std::string>& text) {
  if (!text) {
    package.remove_file(path);
  } else {
    package.set_file(path, {}, *text);
  }
  for (std::string folder(before_last(path, '/')); !folder.empty(); folder = std::string(before_last(folder, '/'))) {
    const auto inside = package.files().lower_bound(folder + '/');
    if (inside != package.files().end() && inside->first.starts_with(folder + '/')) {
      package.set_file(folder, {.type = Entry::Type::Folder});
    } else {
      package.remove_file(folder);
    }
  }
}

Files files_of(const Package& package) {
  Files files;
  for (const auto& [path, file] : package.files()) {
    if (file->entry.is_file()) files[path] = file->text();
  }
  return files;
}

}  // namespace opengdd::testing
