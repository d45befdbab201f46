#pragma once

#include <string>
#include <vector>

#include "core/export/brief/brief.hpp"

namespace opengdd {

/// The addresses of the numbers that a build chooses: the keys in the order of tuning.json, then the open record
/// fields.
std::vector<std::string> addresses_to_choose(const Design& design, const Answers& answers);

/// `book` reasons with `answers`.
std::vector<BriefNumber> numbers_to_choose(RuleBook& book, const Answers& answers);

}  // namespace opengdd
