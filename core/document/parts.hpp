#pragma once

#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/document/held_results.hpp"
#include "core/document/shown_chapter.hpp"
#include "core/model/collections.hpp"
#include "core/model/datum.hpp"
#include "core/model/questions.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

// Each gives one member of the page's data, and is named after it.

Datum chapters_data(const Design& design, const std::vector<Test>& tests, const std::vector<Difference>& differences,
                    HeldResults& held);
Datum numbers_data(const Design& design, HeldResults& held);
Datum rules_data(const Design& design);
Datum questions_data(const Design& design, const TypedPairs& answers);
Datum contracts_data(const Design& design, const std::vector<Test>& tests);
/// With it, the page finds the numbers that were others under whatever answers its reader gives. It holds no text, and
/// nothing of a removed record.
Datum earlier_data(const Design& earlier, const Design& present, const TypedPairs& answers);

/// The lines of a chapter's `formulas` fences, with what each gives.
Datum formulas_data(const Design& design, const ChapterTree& chapter, const ShownChapter& shown, HeldResults& held);
/// The two sides of a check that compares numbers, as in "49 < 45", or else why it does not hold.
std::string grounds_of(const FormulaLine& check, const Judgement& judgement);
/// Each case has a reading for each of `records`. Missing for a column that is stored, which is shown as it is written.
Datum column_cases(const Design& design, HeldResults& held, const std::vector<Record>& records,
                   const FormulaLine& column);
/// The JSON of each collection. It is text, since a tree of all the records would take ten times the memory.
std::vector<std::string> collections_json(const Design& design, HeldResults& held);
/// The JSON of a group that has members, with one more: a list whose items are JSON already.
std::string json_with_list(const Datum& group, std::string_view name, const std::vector<std::string>& items);

/// With the design's names in backticks, as a chapter would cite them.
std::string with_names_cited(const View& view, std::string_view text);
/// The same for each text of `value`, whose notes are left out.
Datum with_names_cited(const View& view, const Value& value);

/// The HTML around `data`, with the page's style and script, and the libraries that the design's chapters need.
std::string page_html(const Design& design, std::string_view title, std::string_view data);

}  // namespace opengdd
