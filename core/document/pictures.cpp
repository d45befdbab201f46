#include "core/document/pictures.hpp"

#include "core/index/paths.hpp"
#include "core/text/base64.hpp"
#include "core/text/git_filters.hpp"

namespace opengdd {
namespace {

/// Empty for a file that is no picture.
std::string picture_type_of(std::string_view path) {
  std::string extension = ascii_lower(after_last(path, '.'));
  if (extension == "jpg") return "jpeg";
  if (extension == "svg") return "svg+xml";
  return is_one_of(extension, {"png", "jpeg", "gif", "webp", "avif", "bmp"}) ? extension : "";
}

}  // namespace

bool is_picture_path(std::string_view path) { return !picture_type_of(path).empty(); }

void Pictures::add(const std::string& path) {
  if (!seen_.insert(path).second) return;
  const auto source = source_of(path);
  if (!source) {
    notes_.push_back(fmt::format("The picture {} is left out, because {}.", path, source.error().reason));
    pictures_.push_back(Datum::group({{"path", path}, {"failure", source.error().reason}}));
  } else {
    pictures_.push_back(Datum::group({{"path", path}, {"source", *source}}));
  }
}

Result<std::string> Pictures::source_of(const std::string& written) {
  const auto path = normalized_path(written);
  if (!path || contains(written, "://")) return Failure{"it is not inside the package"};
  if (!is_picture_path(*path)) return Failure{"it is not a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file"};
  const auto read = read_(*path);
  if (!read) return Failure{"it cannot be read: " + read.error().reason};
  const auto& bytes = *read;
  if (const auto filter = unapplied_git_filter(bytes)) return *filter;
  if (total_bytes_ + bytes.size() > kMostPicturesBytes) {
    return Failure{fmt::format("a page holds at most {} MiB of pictures", kMostPicturesBytes >> 20)};
  }
  total_bytes_ += bytes.size();
  return fmt::format("data:image/{};base64,{}", picture_type_of(*path), to_base64(bytes));
}

}  // namespace opengdd
