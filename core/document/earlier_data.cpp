#include <set>

#include "core/document/parts.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/contracts.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"

namespace opengdd {
namespace {

/// A group with only these members of `group`.
Datum picked_members(const Value& group, std::initializer_list<std::string_view> names) {
  Datum picked = Datum::group();
  for (const std::string_view name : names) picked.add(name, Datum(group[name]));
  return picked;
}

/// A removed key stays, since the list of changes shows it and a formula may have read it.
Datum earlier_numbers(const Design& earlier, const Design& present, HeldResults& held) {
  const std::vector<std::string_view> keys = keys_of(earlier);
  std::set<std::string, std::less<>> shown(keys.begin(), keys.end());
  for (std::string& field : open_fields_of(present)) shown.insert(std::move(field));
  for (const auto& [address, number] : contract_numbers_of(present)) shown.emplace(address);
  const Datum all = numbers_data(earlier, held);
  Datum numbers = Datum::list();
  for (const Value& number : all.value().items()) {
    if (shown.contains(number["address"].text()))
      numbers.add(picked_members(number, {"address", "written", "formula", "held"}));
  }
  return numbers;
}

/// With the options that a reader can still choose, and the default.
Datum earlier_questions(const Design& earlier, const Design& present) {
  const Datum all = questions_data(earlier, {});
  return Datum::list_of(all.value().items(), [&](const Value& question) {
    Datum options = Datum::list();
    for (const Value& option : question["options"].items()) {
      const std::string& id = option["id"].text();
      if (id == question["usual"].text() || is_declared(present, names::Option{question["id"].text(), id}))
        options.add(picked_members(option, {"id", "sets"}));
    }
    Datum kept = picked_members(question, {"id", "type", "key"});
    kept.add("usual", question["type"].text() == "text" ? "" : question["usual"].text());
    kept.add("options", std::move(options));
    return kept;
  });
}

Datum numbers_of_record(const Record& record) {
  Datum fields = Datum::group();
  const Datum shown = Datum::without_notes(record.fields);
  for (const Value& field : shown.value().members()) {
    if (field.is_number()) fields.add(field.name(), field.number());
  }
  return Datum::group({{"id", record.id}, {"fields", fields}});
}

/// The numbers of the records that are still there.
Datum earlier_collections(const Design& earlier, const Design& present, HeldResults& held) {
  Datum collections = Datum::list();
  for (const Collection& collection : collections_of(earlier)) {
    if (!is_declared(present, names::Collection{std::string(collection.id)})) continue;
    std::vector<Record> records = records_of(earlier, collection);
    std::erase_if(records, [&](const Record& record) {
      return !is_declared(present, names::Record{std::string(collection.id), std::string(record.id)});
    });
    const auto column_json = [&](const FormulaLine& column) {
      return Datum::group({{"name", column.name}, {"cases", column_cases(earlier, held, records, column)}});
    };
    collections.add(Datum::group({{"id", collection.id},
                                  {"columns", Datum::list_of(columns_of(earlier, collection.id), column_json)},
                                  {"records", Datum::list_of(records, numbers_of_record)}}));
  }
  return collections;
}

}  // namespace

Datum earlier_data(const Design& earlier, const Design& present, const TypedPairs& answers) {
  HeldResults held(earlier, present, answers);
  return Datum::group({{"numbers", earlier_numbers(earlier, present, held)},
                       {"questions", earlier_questions(earlier, present)},
                       {"collections", earlier_collections(earlier, present, held)}});
}

}  // namespace opengdd
