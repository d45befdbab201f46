#include "core/compute/flat_lines.hpp"
#include "core/document/arithmetic.hpp"
#include "core/document/cited_names.hpp"
#include "core/document/parts.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"

namespace opengdd {
namespace {

Datum fields_json(const Design& design, const RecordSchema& schema) {
  return Datum::list_of(schema.fields, [&](const FieldSpec& field) {
    return Datum::group({{"name", field.name},
                         {"type", name_of(field.type)},
                         {"description", with_names_cited(design, description_of(design, field))},
                         {"to", field.to},
                         {"of", field.of ? fields_json(design, *field.of) : Datum()}});
  });
}

Datum lines_json(std::span<const RecordLine> lines) {
  return Datum::list_of(lines, [](const RecordLine& line) {
    return Datum::group({{"name", line.name}, {"line", line.rule.line}});
  });
}

/// Its lines are arithmetic over the numbers that a build can change, so that the page can redo them for any answers.
/// One that has no result for this record is null.
Datum record_json(const Design& design, const Record& record) {
  FlatLines lines(design, record, FlatLines::Columns::Named, [](const Quantity& each) { return each.can_move(); });
  std::vector<Datum> columns(columns_of(design, record.collection).size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (const auto& expr = lines.column(index)) columns[index] = steps_json(*expr, lines.addresses());
  }
  const auto check_json = [&](const RecordLine& check) {
    const auto relation = lines.check(check);
    return relation ? relation_json(*relation, lines.addresses()) : Datum();
  };
  return Datum::group({{"id", record.id},
                       {"fields", Datum::without_notes(record.fields)},
                       {"columns", Datum::list(std::move(columns))},
                       {"checks", Datum::list_of(checks_of(design, record.collection), check_json)}});
}

}  // namespace

Datum collections_data(const Design& design) {
  return Datum::list_of(collections_of(design), [&](const Collection& collection) {
    return Datum::group(
        {{"id", collection.id},
         {"fields", collection.schema == nullptr ? Datum::list() : fields_json(design, *collection.schema)},
         {"columns", lines_json(columns_of(design, collection.id))},
         {"checks", lines_json(checks_of(design, collection.id))},
         {"records", Datum::list_of(records_of(design, collection),
                                    [&](const Record& record) { return record_json(design, record); })}});
  });
}

}  // namespace opengdd
