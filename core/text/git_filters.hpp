#pragma once

#include <optional>
#include <string_view>

#include "core/text/result.hpp"

namespace opengdd {

constexpr bool is_lfs_pointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs."); }

/// Why these bytes are not the file that they stand for: git has checked them out without their filter.
inline std::optional<Failure> unapplied_git_filter(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (is_lfs_pointer(bytes)) return Failure{"it is only a Git LFS pointer: install Git LFS, and run `git lfs pull`"};
  if (bytes.starts_with("\0GITCRYPT\0"sv)) return Failure{"it is still encrypted: run `git-crypt unlock`"};
  return std::nullopt;
}

}  // namespace opengdd
