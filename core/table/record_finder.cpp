#include "core/table/record_finder.hpp"

#include "core/model/collections.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/words.hpp"

namespace opengdd {

void RecordFinder::expect(const std::string& collection, const std::string& id, std::string_view name) {
  expected_.emplace(collection, id);
  if (!name.empty()) names_[collection][folded_name(name)].insert(id);
}

std::map<std::string, std::size_t> RecordFinder::expected_counts() const {
  std::map<std::string, std::size_t> counts;
  for (const auto& [collection, id] : expected_) ++counts[collection];
  return counts;
}

bool RecordFinder::has_id(const std::string& collection, std::string_view id) const {
  return expected_.contains({collection, std::string(id)}) ||
         is_declared(view_, names::Record{collection, std::string(id)});
}

std::vector<std::string> RecordFinder::find(const std::string& collection, std::string_view words) {
  if (has_id(collection, words)) return {std::string(words)};
  const IdsByName& names = names_in(collection);
  if (const auto named = names.find(folded_name(words)); named != names.end())
    return {named->second.begin(), named->second.end()};
  std::string id = faithful_id_from(words);
  return has_id(collection, id) ? std::vector{std::move(id)} : std::vector<std::string>();
}

Result<std::string> RecordFinder::find_one(const std::string& collection, std::string_view words) {
  const std::vector<std::string> ids = find(collection, words);
  if (ids.size() == 1) return ids.front();
  const std::string quoted = quote_json(shortened(words));
  if (!ids.empty()) return Failure{fmt::format("{} could mean {}. Write the id.", quoted, list_of(ids, "or"))};
  const auto [known, is_new] = ids_.try_emplace(collection);
  if (is_new) {
    for (const Record& record : records_of(view_, {collection})) known->second.insert(record.id);
  }
  return Failure{fmt::format("`{}` has no record {}.{}", collection, quoted,
                             did_you_mean(nearest_name(known->second, id_from_words(words))))};
}

RecordFinder::IdsByName& RecordFinder::names_in(const std::string& collection) {
  IdsByName& names = names_[collection];
  const bool is_new = indexed_.insert(collection).second;
  for (const Record& record : is_new ? records_of(view_, {collection}) : std::vector<Record>()) {
    for (const Value& field : record.fields.members()) {
      if (!field.text().empty() && is_name_field(field.name())) names[folded_name(field.text())].emplace(record.id);
    }
  }
  return names;
}

}  // namespace opengdd
