#include "core/document/parts.hpp"
#include "core/model/collections.hpp"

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

PageJson record_json(const Record& record) {
  return PageJson::object({{"id", record.id}, {"fields", PageJson::of(record.fields)}});
}

}  // namespace

PageJson collections_data(const Design& design) {
  return PageJson::list(collections_of(design), [&](const Collection& collection) {
    return PageJson::object(
        {{"id", collection.id},
         {"fields", collection.schema == nullptr ? PageJson::list({}) : fields_json(design, *collection.schema)},
         {"records", PageJson::list(records_of(design, collection), record_json)}});
  });
}

}  // namespace opengdd
