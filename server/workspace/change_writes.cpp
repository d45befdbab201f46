#include "server/workspace/change_writes.hpp"

#include <stdexcept>

#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// Nothing unless the file's encoding gives back both the bytes that it has now and every character of `text`.
std::optional<std::string> encoded_like(const FileSystem& files, const std::string& path, const File& file,
                                        std::string_view text) {
  const Encoding encoding = file.entry.encoding;
  std::string bytes = encode_text(text, encoding);
  if (encoding == Encoding::Utf8 || encoding == Encoding::Utf8WithMark) return bytes;
  const bool is_faithful = decode_text(bytes).text == text &&
                           files.read(path, file.type->most_bytes).bytes == encode_text(file.text(), encoding);
  return is_faithful ? std::optional(std::move(bytes)) : std::nullopt;
}

Failure changed_meanwhile(const std::string& path) {
  return {fmt::format("{} has changed since it was read. Try again.", path)};
}

}  // namespace

std::optional<Failure> write_change(FileSystem& files, const PackageFolder& folder, const Change& change) {
  if (!change.moves.empty()) throw std::logic_error("no command moves a file");
  std::vector<FileWrite> writes;
  for (const auto& [path, text] : change.new_files) {
    writes.push_back({join_path(folder.root(), path), text});
    if (files.status_of(writes.back().path)) return Failure{fmt::format("cannot create {}: that name is taken.", path)};
  }
  for (const auto& [path, edits] : change.edits) {
    if (!folder.is_current(path)) return changed_meanwhile(path);
    const File& file = *folder.package().file(path);
    const std::string on_disk = join_path(folder.root(), path);
    writes.push_back({on_disk, encoded_like(files, on_disk, file, apply_edits(file.text(), edits))});
    if (!writes.back().bytes)
      return Failure{fmt::format("cannot change {} in the encoding that it has. Save it as UTF-8 first.", path)};
  }
  for (const std::string& path : change.removals) {
    if (!folder.is_current(path)) return changed_meanwhile(path);
    writes.push_back({join_path(folder.root(), path), std::nullopt});
  }
  return write_files(files, writes);
}

}  // namespace opengdd
