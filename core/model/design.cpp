#include "core/model/design.hpp"

#include "core/format/kinds.hpp"

namespace opengdd {

std::vector<std::string_view> unreadable_paths(const View& view) {
  const NameList& paths = view.names(kBrokenFile);
  return {paths.begin(), paths.end()};
}

std::vector<std::string> paths_at(const Design& design, const std::string& path) {
  const Package::Files& files = design.package().files();
  if (!files.contains(path)) return {};
  std::vector<std::string> paths{path};
  const std::string prefix = path + '/';
  for (auto file = files.lower_bound(prefix); file != files.end() && file->first.starts_with(prefix); ++file)
    paths.push_back(file->first);
  return paths;
}

bool is_readable(const View& view, std::string_view path) { return !view.has(kBrokenFile, path); }

}  // namespace opengdd
