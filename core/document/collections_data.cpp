#include <algorithm>
#include <map>

#include "core/document/parts.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/display_names.hpp"
#include "core/model/formulas.hpp"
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

/// How many records a check holds, fails and cannot be judged for, with the first of those that it does not hold for.
Datum verdict_json(const Build& build, const std::vector<Record>& records, const FormulaLine& check) {
  constexpr std::size_t kMostListed = 12;
  std::map<std::string_view, std::size_t> counts;
  std::map<std::string_view, std::vector<Datum>> listed;
  for (const Record& record : records) {
    const Judgement judgement = build.judge(check, &record);
    if (judgement.state == Judgement::State::Skipped) {
      ++counts["skipped"];
    } else if (judgement.holds()) {
      ++counts["holds"];
    } else if (const std::string_view state = judgement.fails() ? "fails" : "unknown"; ++counts[state] <= kMostListed) {
      listed[state].push_back(Datum::list({record.id, judgement.fails() ? grounds_of(check, judgement) : ""}));
    }
  }
  return Datum::group({{"counts", Datum::group_of(counts)},
                       {"fails", Datum::list(listed["fails"])},
                       {"unknown", Datum::list(listed["unknown"])}});
}

std::ptrdiff_t count_outdated(const Design& design, const std::vector<Record>& records, const FormulaLine& column) {
  if (keeping_of(design, column) != Keeping::Stored) return 0;
  return std::ranges::count_if(
      records, [&](const Record& record) { return default_build(design).stored_result(column, record).is_stale(); });
}

std::string record_json(const Record& record) {
  const Datum fields = Datum::without_notes(record.fields);
  const Value name = display_name_of(fields.value());
  return Datum::group(
             {{"id", record.id}, {"nameField", name.exists() ? Datum(name.name()) : Datum()}, {"fields", fields}})
      .as_json(kPageJson);
}

}  // namespace

Datum column_cases(const Design& design, HeldResults& held, const std::vector<Record>& records,
                   const FormulaLine& column) {
  if (keeping_of(design, column) == Keeping::Stored) return {};
  return held.cases_of([&](const Build& build) {
    return Datum::list_of(records, [&](const Record& record) { return reading_data(build.evaluate(column, &record)); });
  });
}

std::string json_with_list(const Datum& group, std::string_view name, const std::vector<std::string>& items) {
  const std::string members = group.as_json(kPageJson);
  return fmt::format(R"({},"{}":[{}]}})", before_last(members, '}'), name, join(items, ","));
}

std::vector<std::string> collections_json(const Design& design, HeldResults& held) {
  std::vector<std::string> texts;
  for (const Collection& collection : collections_of(design)) {
    const std::vector<Record> records = records_of(design, collection);
    const auto column_json = [&](const FormulaLine& line) {
      return Datum::group({{"name", line.name},
                           {"line", line.text()},
                           {"cases", column_cases(design, held, records, line)},
                           {"outdated", count_outdated(design, records, line)}});
    };
    const auto check_json = [&](const FormulaLine& line) {
      const auto verdict_in = [&](const Build& build) { return verdict_json(build, records, line); };
      return Datum::group({{"name", line.name}, {"line", line.text()}, {"cases", held.cases_of(verdict_in)}});
    };
    const Datum head = Datum::group(
        {{"id", collection.id},
         {"fields", collection.schema == nullptr ? Datum::list() : fields_json(design, *collection.schema)},
         {"columns", Datum::list_of(columns_of(design, collection.id), column_json)},
         {"checks", Datum::list_of(checks_of(design, collection.id), check_json)}});
    std::vector<std::string> rows(records.size());
    std::ranges::transform(records, rows.begin(), record_json);
    texts.push_back(json_with_list(head, "records", rows));
  }
  return texts;
}

}  // namespace opengdd
