#include "core/sheet/history.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "core/model/datum.hpp"

namespace opengdd {
namespace {

constexpr double kHistoryVersion = 1;
constexpr std::size_t kMostSheetsRemembered = 100;

Datum past_import_datum(const PastImport& past) {
  std::vector<Datum> values;
  values.reserve(past.values.size());
  for (const ImportedValue& value : past.values) {
    values.push_back(Datum::list(
        {Datum::text(value.row), Datum::text(value.column), Datum::text(value.before), Datum::text(value.after)}));
  }
  std::vector<Datum> kept;
  std::ranges::transform(past.kept_rows, std::back_inserter(kept), Datum::text);
  return Datum::group({{"origin", Datum::text(past.origin)},
                       {"file", Datum::text(past.file)},
                       {"values", Datum::list(std::move(values))},
                       {"kept", Datum::list(std::move(kept))}});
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
  std::vector<Datum> imports;
  for (const PastImport& past : history) {
    if (kept.contains({past.origin, past.file})) imports.push_back(past_import_datum(past));
  }
  const Datum stored =
      Datum::group({{"version", Datum::number(kHistoryVersion)}, {"imports", Datum::list(std::move(imports))}});
  return stored.value().as_json();
}

}  // namespace opengdd
