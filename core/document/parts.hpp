#pragma once

#include <vector>

#include "core/diff/difference.hpp"
#include "core/document/pictures.hpp"
#include "core/model/datum.hpp"
#include "core/model/questions.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

// Each gives one member of the page's data, and is named after it.

Datum chapters_data(const Design& design, const std::vector<Test>& tests, const std::vector<Difference>& differences,
                    Pictures& pictures);
Datum numbers_data(const Design& design);
Datum rules_data(const Design& design);
Datum questions_data(const Design& design, const TypedPairs& answers);
Datum collections_data(const Design& design);
Datum direction_data(const Design& design, Pictures& pictures);
Datum contracts_data(const Design& design, const std::vector<Test>& tests);
/// With it, the page finds the numbers that were others under whatever answers its reader gives. It holds no text, and
/// nothing of a removed record.
Datum earlier_data(const Design& earlier, const Design& present);

}  // namespace opengdd
