#include "server/lsp/change_log.hpp"

#include <cstddef>

namespace opengdd {

std::uint64_t ChangeLog::follow(const std::string& root) {
  packages_.try_emplace(root, Followed{revision_});
  return revision_;
}

std::optional<std::set<std::string>> ChangeLog::paths_since(const std::string& root, std::uint64_t revision) const {
  const auto found = packages_.find(root);
  if (found == packages_.end() || revision < found->second.oldest || revision > revision_) return std::nullopt;
  const auto& changes = found->second.changes;
  std::set<std::string> paths;
  for (auto change = changes.rbegin(); change != changes.rend() && change->first > revision; ++change)
    paths.insert(change->second);
  return paths;
}

void ChangeLog::note(const std::string& root, const std::set<std::string>& paths) {
  constexpr std::size_t kMostRemembered = 2000;
  const auto found = packages_.find(root);
  if (found == packages_.end()) return;
  Followed& package = found->second;
  ++revision_;
  for (const std::string& path : paths) package.changes.emplace_back(revision_, path);
  for (; package.changes.size() > kMostRemembered; package.changes.pop_front())
    package.oldest = package.changes.front().first;
}

void ChangeLog::forget_all() {
  packages_.clear();
  ++revision_;
}

}  // namespace opengdd
