#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/datum.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"

namespace opengdd {

/// Sets fields of a record or a key. One that does not exist is created, with these fields alone.
struct RowEdit {
  std::string id;
  /// A missing Datum removes its field.
  std::vector<std::pair<std::string, Datum>> fields;
};

struct RowEdits {
  std::vector<RowEdit> rows;
  /// The ids of the rows to delete.
  std::vector<std::string> removed;
};

/// By collection.
using RecordEdits = std::map<std::string, RowEdits>;

/// One minimal change, which is empty when the records already say this. Where a mirrored link is made or broken, the
/// record at its other end follows. Values are not held to the schema here.
/// Fails on an id that is not kebab-case, on a record that does not parse, and on mirrored links that exclude each
/// other.
Result<Change> edit_records(Editor& editor, const RecordEdits& edits);

/// All that tuning.json is to say of a key.
struct KeyEdit {
  std::string key;
  /// Null for an open number with no guess.
  Datum number;
  /// Two numbers, or missing.
  Datum range;
  bool is_open = false;
};

/// The same for keys. A new one goes beside those that share its first parts.
Result<Change> edit_keys(Editor& editor, const std::vector<KeyEdit>& edits, const std::vector<std::string>& removed);

/// Sets one entry of a `_collection.json`.
struct SchemaEdit {
  std::string collection;
  /// `record`, or an annotation such as `_columns`, which goes when its last entry does.
  std::string_view section;
  std::string name;
  /// A missing one removes the entry.
  Datum value;
  /// The entry whose place it takes, if that has another name.
  std::string replaces;
};

/// Creates a file that is missing. Records do not follow.
Result<Change> edit_schemas(Editor& editor, const std::vector<SchemaEdit>& edits);
/// Gives a collection the schema whose `record` this is. Nothing when its schema file has one, or does not parse.
std::optional<Change> add_schema(Editor& editor, std::string_view collection, const Datum& record);

}  // namespace opengdd
