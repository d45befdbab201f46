#include "server/workspace/open_document.hpp"

namespace opengdd {
namespace {

/// Editors convert line ends as they load a file, and add one at its end.
std::size_t fingerprint_of(std::string_view text) {
  std::string plain(text.substr(0, text.find_last_not_of("\r\n") + 1));
  std::erase(plain, '\r');
  return std::hash<std::string>()(plain);
}

}  // namespace

void OpenDocument::compare_with_disk(const FileSystem& files) {
  const auto real = resolve_path_to(files, Entry::Type::File, path);
  const auto stamp = real ? files.status_of(*real).value_or(FileStatus()).stamp : std::nullopt;
  if (std::exchange(stamp_, stamp) == stamp || !real) return;
  const std::size_t own = fingerprint_of(buffer.text());
  const auto earlier =
      std::exchange(last_on_disk_, fingerprint_of(decode_text(files.read(*real, FileType().most_bytes).bytes).text));
  if (own == earlier || own == last_on_disk_) last_shared_ = own;
  is_moved_away_ = false;
}

bool OpenDocument::counts() const {
  if (stamp_) return true;
  if (is_draft) return *is_draft;
  const std::size_t own = fingerprint_of(buffer.text());
  return !is_moved_away_ && own != last_on_disk_ && own != last_shared_;
}

}  // namespace opengdd
