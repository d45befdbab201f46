#pragma once

#include "core/ide/actions/action_list.hpp"

namespace opengdd {

/// Adds entries to a table of tuning.json, each after the last of the keys that share the most parts with it.
/// Adds the table too if it is missing. Nothing when the table is there but is no object.
std::optional<Change> add_entries(const EditableJson& tuning, Table table, const std::vector<NewJsonChild>& entries);

}  // namespace opengdd
