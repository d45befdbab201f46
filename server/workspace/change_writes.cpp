#include "server/workspace/change_writes.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/export/export.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// A link such as tuning.json -> data/numbers.json is followed, since its target is no other part of the design and is
/// not outside the package. Any other link is left for `write_steps` to refuse.
std::string path_to_edit(const FileSystem& files, const std::string& root, const File& file) {
  if (!file.entry.is_link || contains(file.path, "/")) return file.path;
  const std::string target = real_path(files, join_path(root, file.path));
  const auto inside = path_below(root, target);
  const bool is_followed = inside && !is_design_path(*inside) && !inside->starts_with('.') && !contains(*inside, "/.");
  return is_followed ? std::string(*inside) : file.path;
}

}  // namespace

Result<> write_change(FileSystem& files, const PackageFolder& folder, const Change& change) {
  std::vector<FileStep> steps;
  steps.reserve(change.new_files.size() + change.edits.size() + change.removals.size() + change.moves.size());
  for (const auto& [path, text] : change.new_files) steps.push_back({FileStep::Kind::Create, path, "", text});
  for (const auto& [path, edits] : change.edits) {
    const File& file = *folder.package().file(path);
    if (file.entry.encoding == Encoding::Utf16 || file.entry.encoding == Encoding::Unknown)
      return Failure{fmt::format("cannot change {} in the encoding that it has. Save it as UTF-8 first.", path)};
    steps.push_back({FileStep::Kind::Replace, path_to_edit(files, folder.root(), file),
                     file.entry.bytes_of(file.text()), file.entry.bytes_of(apply_edits(file.text(), edits))});
  }
  for (const std::string& path : change.removals) {
    const File& file = *folder.package().file(path);
    const bool is_unread = file.type->layout == Layout::Unread || file.entry.is_withheld;
    steps.push_back({FileStep::Kind::Remove, path,
                     is_unread ? files.read(join_path(folder.root(), path), kMostWrittenBytes).bytes
                               : file.entry.bytes_of(file.text())});
  }
  for (const auto& [from, to] : change.moves) steps.push_back({FileStep::Kind::Move, from, "", to});
  return write_steps(files, folder.root(), std::move(steps));
}

}  // namespace opengdd
