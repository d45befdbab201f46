#include "core/document/parts.hpp"
#include "core/document/record_arithmetic.hpp"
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

PageJson record_json(const Design& design, const Record& record) {
  RecordArithmetic arithmetic(design, record);
  std::vector<PageJson> columns(columns_of(design, record.collection).size());
  for (std::size_t index = 0; index < columns.size(); ++index) columns[index] = arithmetic.column_json(index);
  const auto check_json = [&](const RecordLine& check) { return arithmetic.check_json(check); };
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
