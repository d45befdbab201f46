#pragma once

#include <optional>

#include "core/compute/build.hpp"

namespace opengdd {

/// A check as a rule over keys and record fields, with its links, sums, columns, figures and calls written out, so that
/// what proves or solves rules can take it too. It gives the same bits as a Build. It has no mentions, so only
/// `Build::judge` can put it into words.
///
/// Nothing unless all of it is the arithmetic of rules and has a result in some build, or when it is too long.
std::optional<Rule> as_rule(const Design& design, const Record& record, const FormulaLine& check);
/// The same for a check of a fence.
std::optional<Rule> as_rule(const Design& design, const FormulaLine& check);

}  // namespace opengdd
