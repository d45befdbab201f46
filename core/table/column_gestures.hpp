#pragma once

#include <string>
#include <vector>

#include "core/table/row_gestures.hpp"

namespace opengdd {

// The gestures that shape a collection. None brings an error into the package. Those that take a Package try their
// change on it, so every TableLayout and TableRow is invalid afterwards.

/// A field or a computed column, as it is to be.
struct ColumnForm {
  /// The column to change. Empty for a new one.
  std::string column;
  /// In any spelling: "Move Speed" gives `move_speed`.
  std::string name;
  ColumnType type = ColumnType::Text;
  /// Of text.
  std::vector<std::string> options;
  /// The collection that a link leads to, or whose records a new list counts.
  std::string to;
  bool is_many = false;
  bool is_required = false;
  bool is_percent = false;
  std::string description;
  /// Of a computed column, or of a field of numbers that stores its results.
  std::string formula;
  /// What to type into the field's empty cells.
  std::string fill;
};

/// The form that leaves a column as it is.
ColumnForm form_of(const View& view, const TableColumn& column);
/// Whether only a schema can say what the form does, and the collection has fields but no schema yet.
bool lacks_schema_for(const TableLayout& layout, const ColumnForm& form);

/// Values are converted to the new type, and a new name reaches every use. Fails, naming the records, rather than lose
/// a value. What the form has no word for, such as `unique`, stays where the new type allows it.
Result<GestureChange> set_column(Package& package, const std::string& table, const ColumnForm& form);
/// With its values. `uses` are the formulas and texts that name it. Fails where something cannot do without it.
Result<GestureChange> delete_column(Package& package, const std::string& table, const std::string& column);

struct CheckForm {
  /// The check to change. Empty for a new one.
  std::string check;
  std::string name;
  std::string formula;
};

Result<Change> set_check(Package& package, const std::string& table, const CheckForm& form);
Result<Change> delete_check(const Design& design, const TableLayout& layout, const std::string& check);

/// The id that these words give a new collection. Fails when it is taken.
Result<std::string> id_for_new_collection(const Design& design, std::string_view words);
/// Its schema, with one field for a name.
Result<Change> start_collection(const Design& design, const std::string& id);

}  // namespace opengdd
