#include "server/workspace/picture_reader.hpp"

#include "server/workspace/paths.hpp"

namespace opengdd {

PictureReader picture_reader(const FileSystem& files, std::string root) {
  return [&files, root = std::move(root)](const std::string& path) -> Result<std::string> {
    const auto real = resolve_path_to(files, Entry::Type::File, join_path(root, path));
    if (!real) return Failure{"there is no such file"};
    if (!path_below(root, *real)) return Failure{"it is a link that leads outside the package"};
    FileBytes file = files.read(*real, kMostPictureBytes);
    if (file.failure) return *file.failure;
    return std::move(file.bytes);
  };
}

}  // namespace opengdd
