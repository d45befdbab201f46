#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/sheet/columns.hpp"
#include "core/sheet/inference.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// The field that each of the sheet's unknown columns is to be. Fails when two would be one.
Result<std::vector<std::string>> field_names_for(const Sheet& sheet, const SheetColumns& columns);

/// For a collection that has records and no schema.
ColumnType infer_free_column(const Sheet& sheet, std::size_t column);

struct SheetSchema {
  /// A field for each unknown column, in their order.
  RecordSchema record;
  /// The headers that say more than their fields' names do.
  std::map<std::string, std::string> descriptions;
  /// Where a field was close to being something else.
  std::vector<std::string> notes;
};

/// For a new collection, or a new field. `ids` are those of the sheet's rows. Fails when the sheet lacks a header, or
/// rows.
Result<SheetSchema> infer_schema(FieldInference& inference, const Sheet& sheet, const SheetColumns& columns,
                                 const std::vector<std::string>& ids);

/// "integer", "link to items", "one of food, tool"
std::string describe_field(const FieldSpec& spec);

}  // namespace opengdd
