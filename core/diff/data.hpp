#pragma once

#include <optional>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/design.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

/// What a JSON file of the design is about. Nothing for any other file.
std::optional<Difference::Subject> subject_of_data(const File& file);

/// Every difference in the design's JSON files, but for the numbers, ranges and rules of tuning.json.
std::vector<Difference> compare_data(const Design& before, const Design& after);

/// The build plan's visible tests whose blocks parse. A broken one is compared as wording.
std::vector<Test> comparable_tests(const Design& design);
std::vector<Difference> compare_tests(const Design& before, const Design& after);

}  // namespace opengdd
