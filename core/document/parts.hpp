#pragma once

#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/document/pictures.hpp"
#include "core/model/collections.hpp"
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
Datum direction_data(const Design& design, Pictures& pictures);
Datum contracts_data(const Design& design, const std::vector<Test>& tests);
/// With it, the page finds the numbers that were others under whatever answers its reader gives. It holds no text, and
/// nothing of a removed record.
Datum earlier_data(const Design& earlier, const Design& present);

/// Its lines are arithmetic over the numbers that a build can change, so that the page can redo them for any answers.
/// A column that has no result for this record is null, and so is a check that skips it.
Datum record_data(const Design& design, const Record& record);
/// The JSON of each collection. It is text, since a tree of all the records would take ten times the memory.
std::vector<std::string> collections_json(const Design& design);
/// The JSON of a group that has members, with one more: a list whose items are JSON already.
std::string json_with_list(const Datum& group, std::string_view name, const std::vector<std::string>& items);

}  // namespace opengdd
