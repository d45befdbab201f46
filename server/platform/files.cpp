#include "server/platform/files.hpp"

#include "core/text/strings.hpp"

namespace opengdd {

FolderListing list_folder(const std::string& path) {
  FolderListing listing = list_folder_unsorted(path);
  std::sort(listing.entries.begin(), listing.entries.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  return listing;
}

std::string text_of(FileBytes file, Entry& entry) {
  DecodedText decoded = decode_text(std::move(file.bytes));
  entry.encoding = decoded.encoding;
  entry.problem = std::move(file.problem);
  return std::move(decoded.text);
}

std::string real_path(const std::string& path) {
  for (std::string known = path; !known.empty(); known = parent_path(known)) {
    if (const auto resolved = resolve_existing_path(known))
      return join_path(*resolved, path_below(known, path).value_or(""));
  }
  return path.starts_with('/') || contains(path, ":") ? path : join_path(resolve_existing_path(".").value_or(""), path);
}

std::optional<std::string> resolve_path_to(Entry::Type type, const std::string& path) {
  auto resolved = resolve_existing_path(path);
  const auto status = resolved ? status_of(*resolved) : std::nullopt;
  return status && status->type == type ? std::move(resolved) : std::nullopt;
}

std::filesystem::path filesystem_path(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string too_large_problem(std::size_t most_bytes) {
  return fmt::format("it is larger than {} MiB", most_bytes / kMebibyte);
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty() && !folder.ends_with('/')) path += '/';
  return path.append(name);
}

std::string parent_path(std::string_view path) {
  const std::string_view parent = before_last(path, '/');
  return std::string(parent.empty() && path.size() > 1 && path.starts_with('/') ? "/" : parent);
}

std::optional<std::string_view> path_below(std::string_view folder, std::string_view path) {
  if (!path.starts_with(folder)) return std::nullopt;
  const std::string_view rest = path.substr(folder.size());
  if (rest.empty() || folder.empty() || folder.ends_with('/')) return rest;
  return rest.starts_with('/') ? std::optional(rest.substr(1)) : std::nullopt;
}

}  // namespace opengdd
