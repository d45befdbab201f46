#include "server/workspace/generated_files.hpp"

#include "core/export/export.hpp"
#include "core/index/paths.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {

std::optional<Failure> obstacle_to_generating(const FileSystem& files, const PackageFolder& folder,
                                              const std::string& path) {
  const std::string target = in_listed_case(files, real_path(files, path));
  const auto status = files.status_of(target);
  if (path.ends_with('/') || path.ends_with('\\') || (status && status->type != Entry::Type::File))
    return Failure{fmt::format("{} is not an ordinary file. Name a file to write.", path)};
  const auto inside = path_below(in_listed_case(files, folder.root()), target);
  if (!inside || !is_design_path(normalized_path(*inside).value_or(""))) return std::nullopt;
  return Failure{fmt::format("{} belongs to the design itself. Choose another name, or another folder.", path)};
}

}  // namespace opengdd
