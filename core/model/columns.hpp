#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/formulas.hpp"

namespace opengdd {

// A collection's `_columns` and `_checks`.

/// In the order of the file. One with a fault is there too, and has no number for any record.
std::span<const FormulaLine> columns_of(const View& view, std::string_view collection);
std::span<const FormulaLine> checks_of(const View& view, std::string_view collection);
/// Null when there is none.
const FormulaLine* find_column(const View& view, std::string_view collection, std::string_view name);

// Those of the fences come first.
std::vector<const FormulaLine*> all_formula_lines(const View& view);
std::vector<const FormulaLine*> all_checks_of(const View& view);
std::vector<const FormulaLine*> figures_and_columns_of(const View& view);
/// Those of its collection. A line of a fence has a single one, without an id.
std::vector<Record> records_for(const View& view, const FormulaLine& line);
/// The key or the field in which a figure or a column has its result.
std::string address_of_result(const FormulaLine& line, const Record& record);

/// The member of a record or of an item that is most likely a mistyping of `field`, or nothing. `owner` is what the
/// names of its fields start with, and a field that a schema declares is no mistyping. A list may also be
/// mistaken for its singular or plural.
std::string_view misspelling_of(const View& view, std::string_view owner, const Value& holder, std::string_view field,
                                bool is_list);
/// Of its line in `_collection.json`, or of its name in a fence.
Place place_of_check(const View& view, const FormulaLine& check);
/// Where a finding about a record and a check goes: on the first of its own fields that the check reads.
Place place_of_check(const View& view, const Record& record, const FormulaLine& check);

}  // namespace opengdd
