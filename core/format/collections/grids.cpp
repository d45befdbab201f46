#include "core/format/collections/grids.hpp"

#include <map>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using Grids = std::vector<const JsonValue*>;

bool check_row_counts(Findings findings, const Grids& grids) {
  const JsonValue& first = *grids.front();
  bool agree = true;
  for (const JsonValue* grid : grids) {
    const std::size_t rows = grid->children.size();
    if (rows > 0 && (rows == first.children.size() || first.children.empty())) continue;
    const std::string fault =
        rows == 0 ? "needs at least one row"
                  : fmt::format("has {}, but `{}` has {}", count_of(rows, "row"), first.key, first.children.size());
    findings.report(Code::ContentLayerRowMismatch, grid->mark(), "The grid `{}` {}.", grid->key, fault)
        .with_data("diagnostic", "layer-row-mismatch");
    agree = false;
  }
  return agree;
}

/// The width that most rows have, so that the odd row is the one blamed.
std::size_t usual_width(const Grids& grids) {
  std::map<std::size_t, std::size_t> rows_of_width;
  std::size_t usual = 0;
  for (const JsonValue* grid : grids) {
    for (const JsonValue& row : grid->children) {
      const std::size_t width = count_scalars(row.string);
      if (width > 0 && ++rows_of_width[width] > rows_of_width[usual]) usual = width;
    }
  }
  return usual;
}

}  // namespace

void check_grids(Findings findings, const RecordSchema& schema, const JsonValue& record) {
  Grids grids;
  for (const JsonValue& value : record.members()) {
    const FieldSpec* spec = schema.field(value.key);
    if (spec != nullptr && spec->type == FieldType::Grid && value.is_list_of(JsonType::String)) grids.push_back(&value);
  }
  // The schema's first grid is the measure of the others.
  std::sort(grids.begin(), grids.end(),
            [&](const JsonValue* a, const JsonValue* b) { return schema.field(a->key) < schema.field(b->key); });
  if (grids.empty() || !check_row_counts(findings, grids)) return;

  const std::size_t usual = usual_width(grids);
  for (const JsonValue* grid : grids) {
    for (const JsonValue& row : grid->children) {
      const std::size_t width = count_scalars(row.string);
      if (width > 0 && width == usual) continue;
      findings
          .report(Code::ContentLayerColumnMismatch, row.mark(), "This row of `{}` has {}, but {}.", grid->key,
                  count_of(width, "cell"),
                  usual == 0 ? "a row needs at least one" : fmt::format("the other rows have {}", usual))
          .with_data("diagnostic", "layer-column-mismatch");
    }
  }
}

}  // namespace opengdd
