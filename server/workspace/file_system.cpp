#include "server/workspace/file_system.hpp"

#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {

std::function<std::vector<FileBytes>()> FileSystem::read_ahead(Reads reads) const {
  return [this, reads = std::move(reads)] {
    std::vector<FileBytes> contents;
    contents.reserve(reads.size());
    for (const auto& [path, most_bytes] : reads) contents.push_back(read(path, most_bytes));
    return contents;
  };
}

FolderListing list_in_order(const FileSystem& files, const std::string& folder) {
  FolderListing listing = files.list(folder);
  std::sort(listing.entries.begin(), listing.entries.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  return listing;
}

std::string real_path(const FileSystem& files, const std::string& path) {
  std::string plain = path;
  if (files.has_drives()) std::ranges::replace(plain, '\\', '/');
  while (plain.size() > 1 && plain.ends_with('/') && !plain.ends_with(":/")) plain.pop_back();
  for (std::string known = plain; !known.empty(); known = parent_path(known)) {
    if (const auto resolved = files.resolve(known)) return join_path(*resolved, path_below(known, plain).value_or(""));
  }
  const bool has_root = plain.starts_with('/') || ((files.has_drives() || files.is_virtual()) && contains(plain, ":"));
  return has_root ? plain : join_path(files.resolve(".").value_or(""), plain);
}

std::optional<std::string> resolve_path_to(const FileSystem& files, Entry::Type type, const std::string& path) {
  auto resolved = files.resolve(path);
  const auto status = resolved ? files.status_of(*resolved) : std::nullopt;
  return status && status->type == type ? std::move(resolved) : std::nullopt;
}

std::string in_listed_case(const FileSystem& files, const std::string& path) {
  if (parent_path(path).empty()) return path;
  const std::string folder = in_listed_case(files, parent_path(path));
  const std::string_view name = after_last(path, '/');
  std::string found(name);
  // Most disks tell cases apart, and one question shows that without a listing.
  const std::string respelled = std::ranges::any_of(name, is_upper) ? ascii_lower(name) : ascii_upper(name);
  if (respelled != name && files.status_of(join_path(folder, respelled))) {
    for (const auto& [listed, status] : files.list(folder).entries) {
      if (listed == name) return join_path(folder, name);
      if (equals_ignoring_case(listed, name) && files.status_of(join_path(folder, name))) found = listed;
    }
  }
  return join_path(folder, found);
}

std::string text_of(FileBytes file, Entry& entry) {
  DecodedText decoded = decode_text(std::move(file.bytes));
  entry.encoding = decoded.encoding;
  entry.original = std::move(decoded.original);
  entry.failure = std::move(file.failure);
  return std::move(decoded.text);
}

Failure too_large(std::size_t most_bytes) { return {fmt::format("it is larger than {} MiB", most_bytes / kMebibyte)}; }

}  // namespace opengdd
