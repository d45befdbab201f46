#include "core/compute/flat_lines.hpp"
#include "core/document/arithmetic.hpp"
#include "core/document/parts.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"

namespace opengdd {
namespace {

PageJson fields_json(const Design& design, const RecordSchema& schema) {
  return PageJson::list(schema.fields, [&](const FieldSpec& field) {
    return PageJson::object({{"name", field.name},
                             {"type", name_of(field.type)},
                             {"description", PageJson::of_prose(design, description_of(design, field))},
                             {"to", field.to},
                             {"of", field.of ? fields_json(design, *field.of) : PageJson()}});
  });
}

PageJson lines_json(std::span<const RecordLine> lines) {
  return PageJson::list(lines, [](const RecordLine& line) {
    return PageJson::object({{"name", line.name}, {"line", line.rule.line}});
  });
}

/// Its lines are arithmetic over the numbers that a build can change, so that the page can redo them for any answers.
/// One that has no result for this record is null.
PageJson record_json(const Design& design, const Record& record) {
  FlatLines lines(design, record, FlatLines::Columns::Named, [](const Quantity& each) { return each.can_move(); });
  std::vector<PageJson> columns(columns_of(design, record.collection).size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (const auto& expr = lines.column(index)) columns[index] = steps_json(*expr, lines.addresses());
  }
  const auto check_json = [&](const RecordLine& check) {
    const auto relation = lines.check(check);
    return relation ? relation_json(*relation, lines.addresses()) : PageJson();
  };
  return PageJson::object({{"id", record.id},
                           {"fields", PageJson::of(record.fields)},
                           {"columns", PageJson::list(columns)},
                           {"checks", PageJson::list(checks_of(design, record.collection), check_json)}});
}

}  // namespace

PageJson collections_data(const Design& design) {
  return PageJson::list(collections_of(design), [&](const Collection& collection) {
    return PageJson::object(
        {{"id", collection.id},
         {"fields", collection.schema == nullptr ? PageJson::list({}) : fields_json(design, *collection.schema)},
         {"columns", lines_json(columns_of(design, collection.id))},
         {"checks", lines_json(checks_of(design, collection.id))},
         {"records", PageJson::list(records_of(design, collection),
                                    [&](const Record& record) { return record_json(design, record); })}});
  });
}

}  // namespace opengdd
