#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/edits/row_edits.hpp"
#include "core/table/column_gestures.hpp"

namespace opengdd {

// A field's shape (§12.1) from a ColumnForm, and its values from one shape to another.

Result<Datum> field_shape_for(const View& view, const names::Field& field, const ColumnForm& form);
/// Whether the two shapes differ in nothing that a value would have to be converted for.
bool holds_same_values(const Value& old_shape, const Value& new_shape);
/// Takes `mirrored_by` from the links that name this field, unless it still links to them in its new shape.
std::vector<SchemaEdit> released_mirrors(const View& view, const names::Field& field, const Value& new_shape);

struct HeldValue {
  Datum value;
  /// As its cell reads.
  std::string text;
};

/// By record. They outlast a change to the package.
using HeldValues = std::map<std::string, HeldValue, std::less<>>;

HeldValues held_values(const View& view, const std::string& collection, const TableColumn& column);

/// For a field that has its new shape already: converts the values that it `held`, and types `fill` into its empty
/// cells. Fails, naming the records, when a value does not convert or a required one is missing.
Result<Change> fit_values(const Design& design, const names::Field& field, const HeldValues& held,
                          std::string_view fill);

}  // namespace opengdd
