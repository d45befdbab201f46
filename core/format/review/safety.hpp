#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// The safety scan (§2d). Its notices never repeat the text that they point at.

constexpr std::size_t kMostScannedBytes = 2 * kMebibyte;

/// Whether the file's extension is one of the text formats that are scanned.
bool is_scanned_path(std::string_view path);

void scan_piece_for_safety(Check& check);
/// On the file as a whole, or on its only piece: says when it is too large, or could not be read.
void check_scan_limit(Check& check);

}  // namespace opengdd
