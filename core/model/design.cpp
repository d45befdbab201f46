#include "core/model/design.hpp"

#include "core/format/kinds.hpp"

namespace opengdd {
namespace {

bool has_lost_letters(const File& file) { return file.entry.encoding == Encoding::Unknown && !file.type->stands_alone; }

}  // namespace

std::vector<std::string_view> unreadable_paths(const View& view) {
  const NameList& paths = view.names(kBrokenFile);
  return {paths.begin(), paths.end()};
}

Result<> check_encodings(const Design& design) {
  for (const auto& [path, file] : design.package().files()) {
    if (has_lost_letters(*file)) return not_utf8(path);
  }
  return {};
}

Result<> check_encodings(const Design& design, std::initializer_list<std::string_view> paths) {
  for (const std::string_view top : paths) {
    for (const std::string& path : paths_at(design, std::string(top))) {
      if (has_lost_letters(*design.package().file(path))) return not_utf8(path);
    }
  }
  return {};
}

Failure not_utf8(std::string_view path) {
  return {fmt::format("{} is not saved as UTF-8, so some of its letters would be lost. Save it as UTF-8 first.", path)};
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
