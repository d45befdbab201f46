#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/format/tuning/numbers.hpp"   // IWYU pragma: export
#include "core/format/tuning/quantity.hpp"  // IWYU pragma: export
#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/model/value.hpp"

namespace opengdd {

// The quantities of a design, each under its address. `quantity_of` reads one.

/// The keys of `values` and `open`, in the order of tuning.json.
std::vector<std::string_view> keys_of(const Design& design);
/// The address of every open record field that is present, in the order of the files.
std::vector<std::string> open_fields_of(const Design& design);
/// The key or the record field that a rule means by `address`.
Name quantity_name(std::string_view address);

/// Whether `ranges` has an entry for the key, sound or not.
bool has_range_entry(const View& view, std::string_view key);
/// How many entries `values` and `open` have for the key.
std::size_t count_entries(const View& view, std::string_view key);
/// What the key's entry in `values` or `open` holds, or in `ranges`. Missing when there is none.
Value entry_of(const View& view, std::string_view key);
Value range_entry_of(const View& view, std::string_view key);
/// The member of one of tuning.json's tables that `offset` is on or just before. Missing in any other place.
Value entry_at(const File& file, std::size_t offset);

/// Where the number that counts in `environment` is written: in its own entry, or else as a default answer.
std::optional<Place> place_of_number(const View& view, const Quantity& quantity, Environment environment);

/// What tuning.json holds that is no number, range, rule or note: an unknown member, or the range of no key.
std::map<std::string, Value> stray_tuning_entries_of(const Design& design);

}  // namespace opengdd
