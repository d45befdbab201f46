#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/model/datum.hpp"
#include "core/model/design.hpp"

namespace opengdd {

constexpr std::size_t kMostPictureBytes = std::size_t{4} << 20;
constexpr std::size_t kMostPicturesBytes = std::size_t{16} << 20;

/// Gives the bytes of a file inside the package, unless it has more than kMostPictureBytes.
/// A failure's reason completes "it cannot be read: ...".
using PictureReader = std::function<Result<std::string>(const std::string& path)>;

/// The design's pictures, as far as the limits allow. Adds a sentence to `notes` for each that is left out.
Datum pictures_data(const Design& design, const PictureReader& read, std::vector<std::string>& notes);

}  // namespace opengdd
