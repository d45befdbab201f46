#pragma once

#include <set>

#include "core/index/view.hpp"

namespace opengdd {

/// A heading or, at level 0, an authority tag.
struct OutlineMark {
  std::size_t level = 0;
  std::string anchor;

  bool operator==(const OutlineMark&) const = default;
};

/// By a chapter's path, in the order of its text.
inline constexpr Kind<OutlineMark> kOutlineMark{};

/// §10.10 rules 5 and 6: the sections that are not wholly Fixed.
std::set<std::string> anchors_with_authority_tags(const View& view, std::string_view chapter);

}  // namespace opengdd
