#include "server/commands/command.hpp"

#include <cstdio>
#include <list>

#include "core/text/unicode.hpp"
#include "server/platform/heap.hpp"
#include "server/platform/process.hpp"

namespace opengdd {

PackageFolder* load_package(const std::string& folder, CheckOptions options) {
  const auto root = resolve_path_to(Entry::Type::Folder, folder);
  if (!root) return nullptr;
  static std::list<PackageFolder> loaded;
  if (loaded.empty()) prefer_huge_pages();
  PackageFolder& package = loaded.emplace_back(*root, options);
  package.update();
  return &package;
}

std::string not_a_folder(const std::string& path) {
  return path + " is not a folder. Name the folder that holds manifest.json.";
}

const Package& require_package(const std::string& folder) {
  const PackageFolder* loaded = load_package(folder);
  if (loaded == nullptr) throw UsageError(not_a_folder(folder));
  return loaded->package();
}

void print(std::string_view text) { write_output(text); }

void print_error(std::string_view message) {
  static_cast<void>(std::fputs(("opengdd-lsp: " + printable(message) + '\n').c_str(), stderr));
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t offset = 0; offset < text.size();) {
    const Scalar scalar = scalar_at(text, offset);
    const bool is_control =
        (scalar.value < ' ' && scalar.value != '\n') || (scalar.value >= 0x7F && scalar.value < 0xA0);
    append_scalar(safe, is_control ? ' ' : scalar.value);
    offset += scalar.size;
  }
  return safe;
}

}  // namespace opengdd
