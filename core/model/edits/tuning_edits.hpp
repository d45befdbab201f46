#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/format/tuning/quantity.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"

namespace opengdd {

// Edits of tuning.json. Each gives nothing while that does not parse, or a table that it needs is no object.

/// Adds entries to a table, each after the last of the keys that share the most parts with it. Adds the table too if
/// it is missing.
std::optional<Change> add_entries(Editor& editor, Table table, const std::vector<NewJsonChild>& entries);
std::optional<Change> add_entries(const EditableJson& tuning, Table table, const std::vector<NewJsonChild>& entries);

/// Where `add_entries` puts each: by the member of `table` that it follows, which is null in an empty one.
std::map<const JsonValue*, std::vector<NewJsonChild>> by_preceding_entry(const JsonValue& table,
                                                                         const std::vector<NewJsonChild>& entries);

/// With its range.
std::optional<Change> remove_key(Editor& editor, std::string_view key);
/// From `values` to `open`, or back. A key with no guess gets `fallback`, which is then selected.
std::optional<Change> move_key(Editor& editor, const std::string& key, double fallback);

/// Moves keys from `values` to `open`, each with this guess.
std::optional<Change> open_keys(Editor& editor, const NumbersByName& guesses);
/// Writes a number for each of these keys and record fields, where that is not its number already. A field that its
/// record lacks is added.
Change set_numbers(const View& view, const NumbersByName& numbers);

/// Writes the nested keys whole, but for those entries where that would lose a number, as when the whole key exists
/// too.
std::optional<Change> flatten_keys(Editor& editor);

}  // namespace opengdd
