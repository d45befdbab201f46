#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/model/formulas.hpp"

namespace opengdd {

// A collection's `_columns` and `_checks`.

/// In the order of the file. One with a fault is there too, and has no number for any record.
std::span<const FormulaLine> columns_of(const View& view, std::string_view collection);
std::span<const FormulaLine> checks_of(const View& view, std::string_view collection);
/// Null when there is none.
const FormulaLine* find_column(const View& view, std::string_view collection, std::string_view name);

/// The member of a record or of an item that is most likely a mistyping of `field`, or nothing. `owner` is what the
/// names of its fields start with, and a field that a schema declares is no mistyping. A list may also be
/// mistaken for its singular or plural.
std::string_view misspelling_of(const View& view, std::string_view owner, const Value& holder, std::string_view field,
                                bool is_list);
/// Of its line in `_collection.json`, or without a collection of its name in a fence.
Place place_of_check(const View& view, std::string_view collection, const FormulaLine& check);
/// Where a finding about a record and a check goes: on the first of its own fields that the check reads.
Place place_of_check(const View& view, const Record& record, const FormulaLine& check);

}  // namespace opengdd
