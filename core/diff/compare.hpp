#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// Fails on a file that does not parse, whose contents would look removed.
Result<> check_comparable(const Package& package);
/// Whether it has neither tuning.json nor an overview, as at a revision from before the design was added. All of a
/// later design is then new.
bool is_empty_design(const Package& package);

// Each gives its differences by subject. Formatting and the order of entries make none.

/// Compares what a build's numbers depend on, under any answers, and the authority of each passage.
std::vector<Difference> compare_designs(const Package& before, const Package& after);
/// The files of the design that differ in some way that `differences`, from compare_designs, does not tell.
std::set<std::string> files_with_more_differences(const Package& before, const Package& after,
                                                  const std::vector<Difference>& differences);

/// Compares all but comments and notes. A rename is one difference, and so is a new record or item. A passage that
/// moved is none.
std::vector<Difference> compare_everything(const Package& before, const Package& after);
/// Whether compare_everything reads the file.
bool is_part_of_design(const File& file);

}  // namespace opengdd
