#include "core/compute/build.hpp"
#include "core/compute/flat_lines.hpp"
#include "core/document/arithmetic.hpp"
#include "core/document/cited_names.hpp"
#include "core/document/parts.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/display_names.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr JsonStyle kPageJson{.omits_missing_members = true};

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

}  // namespace

Datum record_data(const Design& design, const Record& record) {
  FlatLines lines(design, record, FlatLines::Columns::Named, [](const Quantity& each) { return each.can_move(); });
  std::vector<Datum> columns(columns_of(design, record.collection).size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (const auto& expr = lines.column(index)) columns[index] = steps_json(*expr, lines.addresses());
  }
  const auto check_json = [&](const RecordLine& check) {
    const auto relation = lines.check(check);
    if (!relation && default_build(design).judge(record, check).state == Judgement::State::Skipped) return Datum();
    // Empty sides cannot be worked out, which the page then says.
    return relation_json(relation.value_or(Relation()), lines.addresses());
  };
  const Datum fields = Datum::without_notes(record.fields);
  const Value name = display_name_of(fields.value());
  return Datum::group({{"id", record.id},
                       {"nameField", name.exists() ? Datum(name.name()) : Datum()},
                       {"fields", fields},
                       {"columns", Datum::list(std::move(columns))},
                       {"checks", Datum::list_of(checks_of(design, record.collection), check_json)}});
}

std::string json_with_list(const Datum& group, std::string_view name, const std::vector<std::string>& items) {
  const std::string members = group.as_json(kPageJson);
  return fmt::format(R"({},"{}":[{}]}})", before_last(members, '}'), name, join(items, ","));
}

std::vector<std::string> collections_json(const Design& design) {
  std::vector<std::string> texts;
  for (const Collection& collection : collections_of(design)) {
    std::vector<std::string> records;
    for (const Record& record : records_of(design, collection))
      records.push_back(record_data(design, record).as_json(kPageJson));
    const Datum head = Datum::group(
        {{"id", collection.id},
         {"fields", collection.schema == nullptr ? Datum::list() : fields_json(design, *collection.schema)},
         {"columns", lines_json(columns_of(design, collection.id))},
         {"checks", lines_json(checks_of(design, collection.id))}});
    texts.push_back(json_with_list(head, "records", records));
  }
  return texts;
}

}  // namespace opengdd
