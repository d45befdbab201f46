#include "core/document/pictures.hpp"

#include "core/index/paths.hpp"
#include "core/model/linked_files.hpp"
#include "core/text/base64.hpp"
#include "core/text/git_filters.hpp"

namespace opengdd {
namespace {

/// Takes the picture's size from `room`.
Result<std::string> data_address_of(const std::string& written, const PictureReader& read, std::size_t& room) {
  const auto path = normalized_path(written);
  if (!path || contains(written, "://")) return Failure{"it is not inside the package"};
  const std::string type = picture_type_of(*path);
  if (type.empty()) return Failure{"it is not a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file"};
  const auto bytes = read(*path);
  if (!bytes) return Failure{"it cannot be read: " + bytes.error().reason};
  if (const auto filter = unapplied_git_filter(*bytes)) return *filter;
  if (bytes->size() > room)
    return Failure{fmt::format("a page holds at most {} MiB of pictures", kMostPicturesBytes >> 20)};
  room -= bytes->size();
  return fmt::format("data:image/{};base64,{}", type, to_base64(*bytes));
}

}  // namespace

Datum pictures_data(const Design& design, const PictureReader& read, std::vector<std::string>& notes) {
  std::size_t room = kMostPicturesBytes;
  return Datum::list_of(pictures_of(design), [&](const LinkedFile& picture) {
    const auto source = data_address_of(picture.path, read, room);
    if (source) return Datum::group({{"path", picture.path}, {"source", *source}});
    notes.push_back(fmt::format("The picture {} is left out, because {}.", picture.path, source.error().reason));
    return Datum::group({{"path", picture.path}, {"failure", source.error().reason}});
  });
}

}  // namespace opengdd
