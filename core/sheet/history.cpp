#include "core/sheet/history.hpp"

#include <set>
#include <utility>

#include "core/model/datum.hpp"

namespace opengdd {
namespace {

constexpr double kHistoryVersion = 1;
constexpr std::size_t kMostSheetsRemembered = 100;

Datum past_import_datum(const PastImport& past) {
  const auto as_list = [](const ImportedValue& value) {
    return Datum::list({value.row, value.column, value.before, value.after});
  };
  return Datum::group({{"origin", past.origin},
                       {"file", past.file},
                       {"values", Datum::list_of(past.values, as_list)},
                       {"kept", Datum::list_of(past.kept_rows)}});
}

}  // namespace

ImportHistory read_history(std::string_view json) {
  const auto stored = Datum::parse(json);
  ImportHistory history;
  if (!stored || stored->value()["version"].number() != kHistoryVersion) return history;
  for (const Value& entry : stored->value()["imports"].items()) {
    PastImport& past = history.emplace_back(PastImport{entry["origin"].text(), entry["file"].text()});
    for (const Value& row : entry["kept"].items()) past.kept_rows.push_back(row.text());
    for (const Value& value : entry["values"].items()) {
      std::vector<Value> parts = value.items();
      parts.resize(4);
      past.values.push_back({parts[0].text(), parts[1].text(), parts[2].text(), parts[3].text()});
    }
  }
  return history;
}

std::string history_as_json(const ImportHistory& history) {
  std::set<std::pair<std::string, std::string>> kept;
  for (auto past = history.rbegin(); past != history.rend() && kept.size() < kMostSheetsRemembered; ++past)
    kept.emplace(past->origin, past->file);
  Datum imports = Datum::list();
  for (const PastImport& past : history) {
    if (kept.contains({past.origin, past.file})) imports.add(past_import_datum(past));
  }
  return Datum::group({{"version", kHistoryVersion}, {"imports", std::move(imports)}}).as_json();
}

}  // namespace opengdd
