#pragma once

#include <vector>

#include "core/diff/difference.hpp"
#include "core/document/page_json.hpp"
#include "core/document/pictures.hpp"
#include "core/model/questions.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

// Each gives one member of the page's data, and is named after it.

PageJson chapters_data(const Design& design, const std::vector<Test>& tests, const std::vector<Difference>& differences,
                       Pictures& pictures);
PageJson numbers_data(const Design& design);
PageJson rules_data(const Design& design);
PageJson questions_data(const Design& design, const TypedPairs& answers);
PageJson collections_data(const Design& design);
PageJson direction_data(const Design& design, Pictures& pictures);
PageJson contracts_data(const Design& design, const std::vector<Test>& tests);

}  // namespace opengdd
