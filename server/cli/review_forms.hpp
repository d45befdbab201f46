#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"

namespace opengdd {

/// What `diff` found.
struct DesignReview {
  /// By subject.
  std::vector<Difference> differences;
  /// The files that differ in ways that were not compared.
  std::set<std::string> other_files;
  /// Whether all of the design was compared.
  bool is_complete = false;
};

std::string review_text(const DesignReview& review);
std::string review_json(const DesignReview& review);
/// For a comment on a pull request. All of a package's text is in code spans, where it can be no link, image, tag or
/// mention.
std::string review_markdown(const DesignReview& review);

}  // namespace opengdd
