#include "server/operations/publishing.hpp"

#include "server/workspace/paths.hpp"

namespace opengdd {

Result<Page> page_of(const PackageFolder& folder, PageOptions options) {
  if (const auto known = check_encodings(folder.package()); !known) return known.error();
  if (const auto known = options.since ? check_encodings(*options.since->package) : Result<>(); !known)
    return Failure{fmt::format("cannot compare with {}: {}", options.since->revision, known.error().reason)};
  options.read_picture = [&](const std::string& path) -> Result<std::string> {
    const auto real = resolve_path_to(folder.files(), Entry::Type::File, join_path(folder.root(), path));
    if (!real) return Failure{"there is no such file"};
    if (!path_below(folder.root(), *real)) return Failure{"it is a link that leads outside the package"};
    FileBytes file = folder.files().read(*real, kMostPictureBytes);
    if (file.failure) return *file.failure;
    return std::move(file.bytes);
  };
  return render_page(folder.package(), options);
}

Brief handoff_of(const Design& design, const TypedPairs& answers) {
  Brief brief = brief_of(design, answers);
  if (const auto known = check_encodings(design); !known) brief.failures.push_back(known.error());
  return brief;
}

}  // namespace opengdd
