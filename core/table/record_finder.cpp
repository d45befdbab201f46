#include "core/table/record_finder.hpp"

#include <utility>

#include "core/model/collections.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/words.hpp"

namespace opengdd {

void RecordFinder::expect(const std::string& collection, const std::string& id, std::string_view name) {
  Known& known = known_[collection];
  known.expected.insert(id);
  if (!name.empty()) known.ids[folded_name(name)].insert(id);
}

std::map<std::string, std::size_t> RecordFinder::expected_counts() const {
  std::map<std::string, std::size_t> counts;
  for (const auto& [collection, known] : known_) {
    if (!known.expected.empty()) counts[collection] = known.expected.size();
  }
  return counts;
}

bool RecordFinder::has_id(const std::string& collection, std::string_view id) const {
  const auto known = known_.find(collection);
  return (known != known_.end() && known->second.expected.contains(std::string(id))) ||
         is_declared(view_, names::Record{collection, std::string(id)});
}

std::vector<std::string> RecordFinder::find(const std::string& collection, std::string_view words) {
  if (has_id(collection, words)) return {std::string(words)};
  Known& known = known_[collection];
  for (const Record& record :
       std::exchange(known.is_read, true) ? std::vector<Record>() : records_of(view_, {collection})) {
    for (const Value& field : record.fields.members()) {
      if (!field.text().empty() && is_name_field(field.name())) known.ids[folded_name(field.text())].emplace(record.id);
    }
  }
  if (const auto named = known.ids.find(folded_name(words)); named != known.ids.end())
    return {named->second.begin(), named->second.end()};
  std::string id = faithful_id_from(words);
  return has_id(collection, id) ? std::vector{std::move(id)} : std::vector<std::string>();
}

Result<std::string> RecordFinder::find_one(const std::string& collection, std::string_view words) {
  const std::vector<std::string> ids = find(collection, words);
  if (ids.size() == 1) return ids.front();
  const std::string quoted = quote_json(shortened(words));
  if (!ids.empty()) return Failure{fmt::format("{} could mean {}. Write the id.", quoted, list_of(ids, "or"))};
  NameList& all = known_[collection].all_ids;
  if (all.empty()) {
    for (const Record& record : records_of(view_, {collection})) all.insert(record.id);
  }
  return Failure{fmt::format("`{}` has no record {}.{}", collection, quoted,
                             did_you_mean(nearest_name(all, id_from_words(words))))};
}

}  // namespace opengdd
