#include "core/document/pictures.hpp"

#include "core/format/paths.hpp"
#include "core/text/base64.hpp"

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
  if (const auto* failure = std::get_if<Failure>(&source)) {
    notes_.push_back(fmt::format("The picture {} is left out, because {}.", path, failure->reason));
    pictures_.push_back(PageJson::object({{"path", path}, {"failure", failure->reason}}));
  } else {
    pictures_.push_back(PageJson::object({{"path", path}, {"source", std::get<std::string>(source)}}));
  }
}

std::variant<std::string, Failure> Pictures::source_of(const std::string& written) {
  const auto path = normalized_path(written);
  if (!path || contains(written, "://")) return Failure{"it is not inside the package"};
  if (!is_picture_path(*path)) return Failure{"it is not a PNG, JPEG, GIF, WebP, AVIF, BMP or SVG file"};
  const auto read = read_(*path);
  if (const auto* failure = std::get_if<Failure>(&read)) return Failure{"it cannot be read: " + failure->reason};
  const auto& bytes = std::get<std::string>(read);
  if (total_bytes_ + bytes.size() > kMostPicturesBytes) {
    return Failure{fmt::format("a page holds at most {} MiB of pictures", kMostPicturesBytes >> 20)};
  }
  total_bytes_ += bytes.size();
  return fmt::format("data:image/{};base64,{}", picture_type_of(*path), to_base64(bytes));
}

}  // namespace opengdd
