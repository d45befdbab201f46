#include "core/format/collections/schema_shape.hpp"

#include "core/format/collections/schema.hpp"
#include "core/format/formulas/line.hpp"
#include "core/format/kinds.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

Shape field_name_shape() {
  return shapes::text().where([](const JsonValue& name) { return is_field_name(name.string); },
                              "lowercase letters, digits, `_` and `-`, as in `move_speed`");
}

const Shape& record_schema_shape(const JsonValue& /*schema*/) {
  using namespace shapes;

  static const Shape kFieldShape = object({
      required("type", one_of({kFieldTypeNames.begin(), kFieldTypeNames.end()}),
               "The kind of value that the field holds."),
      optional("required", boolean(), "`true` if every record has this field."),
      optional("when",
               object({optional("row", map(list(anything()).non_empty()),
                                "Other fields, each with the values that it must have.")}),
               "The field is required when this condition holds, and forbidden when it does not."),
      optional("open", boolean().where([](const JsonValue& open) { return open.boolean; }, "`true`, or left out"),
               "For a number that the builder decides. A record holds your guess, or null."),
      optional("options", list(option_name()).non_empty(), "For a string: the only values that it may have."),
      optional("pattern", one_of({"kebab-case"}), "For a string: it must be lowercase words joined by hyphens."),
      optional("unique", boolean(), "`true` if no two records may hold the same value."),
      optional("description", text(), "What the field means."),
      optional("to", kebab_case().naming(kCollection), "For a link: the collection that it points into."),
      optional("many", boolean(), "For a link: `true` if it holds a list of ids."),
      optional("loops", boolean(), "For a link into its own collection: `false` forbids circles."),
      optional("mirrored_by", field_name_shape().naming(kField), "For a link: the target's field that must link back."),
      optional("of", chosen(record_schema_shape), "For a list: the fields of each entry."),
  });
  static const Shape kShape = map(kFieldShape.coded(Code::CollectionSchemaShape, Code::CollectionLabelSchema))
                                  .with_keys(field_name_shape())
                                  .coded(Code::CollectionSchemaShape, Code::CollectionLabelSchema);
  return kShape;
}

}  // namespace

const Shape& schema_file_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      optional("record", chosen(record_schema_shape), "The fields of every record in this collection."),
      optional(kColumnsField, map(text()),
               "Numbers that opengdd-lsp computes for each record, such as `sum(inputs, count * item.price)`."),
      optional(kChecksField, map(text()),
               "Comparisons that opengdd-lsp holds each record to, such as `makes.price > cost`."),
      optional(kFormatsField, map(one_of({kPercentFormat})),
               "How opengdd-lsp's tables show a field or a column: `percent` shows 0.25 as 25%."),
  });
  return kShape;
}

}  // namespace opengdd
