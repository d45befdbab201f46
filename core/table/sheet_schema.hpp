#pragma once

#include <optional>
#include <string>

#include "core/table/inference.hpp"
#include "core/table/table.hpp"

namespace opengdd {

/// The field that one column of a sheet becomes.
struct InferredColumn {
  FieldSpec spec;
  /// Why it is text, when it was close to being something else.
  std::optional<std::string> doubt;
};

/// `column` is its index in the sheet. See FieldInference for `names_rows`.
InferredColumn infer_column(FieldInference& inference, const Sheet& sheet, std::size_t column, const std::string& field,
                            bool names_rows);

/// The same for a collection that has no schema.
ColumnType infer_free_column(const Sheet& sheet, std::size_t column);

/// "integer", "link to items", "string: food, tool"
std::string describe_field(const FieldSpec& spec);

}  // namespace opengdd
