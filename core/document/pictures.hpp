#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/model/datum.hpp"

namespace opengdd {

constexpr std::size_t kMostPictureBytes = std::size_t{4} << 20;
constexpr std::size_t kMostPicturesBytes = std::size_t{16} << 20;

/// Gives the bytes of a file inside the package, unless it has more than kMostPictureBytes.
/// A failure's reason completes "it cannot be read: ...".
using PictureReader = std::function<Result<std::string>(const std::string& path)>;

/// Whether browsers show a file of this name as a picture.
bool is_picture_path(std::string_view path);

/// The pictures that a page embeds, each once and within the limits.
class Pictures {
 public:
  explicit Pictures(PictureReader read) : read_(std::move(read)) {}

  void add(const std::string& path);
  Datum data() const { return Datum::list(pictures_); }
  /// A sentence for each that was left out.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  Result<std::string> source_of(const std::string& written);

  PictureReader read_;
  std::set<std::string> seen_;
  std::size_t total_bytes_ = 0;
  std::vector<Datum> pictures_;
  std::vector<std::string> notes_;
};

}  // namespace opengdd
