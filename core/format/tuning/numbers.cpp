#include "core/format/tuning/numbers.hpp"

#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {

const Naming kKeyNaming{"§4", fixed_home<kTuningFile>,
                        [](std::string_view key) { return is_legal_key(key) && !is_number(key); },
                        "A rule would read it as a number."};

bool are_keys_known(const View& view) {
  const bool* has_values = view.find(kTable, name_of(Table::Values));
  return has_values != nullptr && *has_values && !view.has(kBrokenFile, kTuningFile);
}

Declarations<TuningNumber> entries_in(const View& view, Table table, std::string_view key) {
  const auto entries = view.all(kKey, key);
  if (entries.empty()) return entries;
  // Either table may come first, but the two never interleave.
  const bool starts_open = entries.front()->is_open;
  const bool comes_first = starts_open == (table == Table::Open);
  const auto earlier =
      entries.leading([&](const Declared<TuningNumber>& entry) { return entry->is_open == starts_open; });
  return comes_first ? earlier : entries.without_first(earlier.size());
}

const TuningNumber* find_key(const View& view, std::string_view key) {
  const TuningNumber* last = view.find(kKey, key);
  if (last == nullptr || !last->is_open) return last;
  const auto decided = entries_in(view, Table::Values, key);
  return decided.empty() ? last : &*decided.back();
}

std::optional<Range> range_of(const View& view, std::string_view key) {
  const auto* range = view.find(kRange, key);
  return range == nullptr ? std::nullopt : *range;
}

bool takes_answers(const View& view, std::string_view key) {
  if (view.has(kBrokenFile, kPersonalizationFile)) return false;
  const TuningNumber* entry = find_key(view, key);
  return entry != nullptr && (entry->is_open || range_of(view, key));
}

std::optional<double> default_of(const View& view, std::string_view key) {
  const double* number = view.find(kDefaultAnswer, key);
  return number != nullptr && takes_answers(view, key) ? std::optional(*number) : std::nullopt;
}

std::optional<Range> read_range(const JsonValue& pair) {
  const auto ends = pair.elements();
  if (ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number()) return std::nullopt;
  return Range{ends[0].number, ends[1].number};
}

}  // namespace opengdd
