#pragma once

#include "core/ide/completion/completion.hpp"
#include "core/ide/json_cursor.hpp"

namespace opengdd {

/// Field names and values from the shape tables and the record schemas, and the names and functions of rule lines.
Completions complete_json(const View& view, const File& file, const JsonCursor& cursor, std::size_t offset);

}  // namespace opengdd
