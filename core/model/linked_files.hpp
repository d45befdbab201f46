#pragma once

#include <string>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

/// A file that the design links to or shows, which need not exist.
struct LinkedFile {
  /// As a viewer reads it: without escapes, and without what follows a `#` or a `?`.
  std::string written;
  std::string path;
  FileSpan place;
};

/// By Markdown or by HTML, outside comments.
std::vector<LinkedFile> files_linked_from(const File& chapter);

/// What follows `image/` in the media type of a file of this name. Empty unless browsers show it as a picture.
std::string picture_type_of(std::string_view path);
/// Those of the chapters, and then whatever art direction gives as an image, each once.
std::vector<LinkedFile> pictures_of(const Design& design);

}  // namespace opengdd
