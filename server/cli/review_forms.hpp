#pragma once

#include <string>

#include "server/operations/diff.hpp"

namespace opengdd {

std::string review_text(const DesignReview& review);
/// For a comment on a pull request. All of a package's text is in code spans, where it can be no link, image, tag or
/// mention.
std::string review_markdown(const DesignReview& review);

}  // namespace opengdd
