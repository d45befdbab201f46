#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/format/collections/schema.hpp"  // IWYU pragma: export
#include "core/model/value.hpp"

namespace opengdd {

// §1b

struct Collection {
  std::string_view id;
  /// Null when it is free-form, or its schema does not parse.
  const RecordSchema* schema = nullptr;
};

struct Record {
  std::string_view collection;
  std::string_view id;
  Value fields;
};

/// In the order of their ids.
std::vector<Collection> collections_of(const View& view);
std::optional<Collection> find_collection(const View& view, std::string_view id);
/// In the order of their ids.
std::vector<Record> records_of(const View& view, const Collection& collection);

/// Missing when there is no such record, or it does not hold the field.
Value value_of(const View& view, const names::Record& record);
Value value_of(const View& view, const names::FieldValue& field);
/// Its `_collection.json`.
Value value_of(const View& view, const names::Collection& collection);
/// Its declaration there.
Value value_of(const View& view, const names::Field& field);

/// Null when no schema declares it.
const FieldSpec* spec_of(const View& view, const names::Field& field);
const std::string& description_of(const View& view, const FieldSpec& spec);

/// Whether a record that this field links to can link back to only one record.
bool has_single_mirror(const View& view, const FieldSpec& spec);

/// The format has no boolean type. A text field whose options are just `true` and `false`, in any letter case, is one.
bool is_boolean_field(const FieldSpec& spec);
/// Whether this option of a boolean field means true.
bool is_true_option(std::string_view option);

}  // namespace opengdd
