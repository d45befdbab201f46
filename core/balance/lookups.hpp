#pragma once

#include "core/balance/model.hpp"
#include "core/index/package.hpp"

namespace opengdd {

// Finding a package's numbers and rules. For requests and commands, not for checks.

/// The rules that name a key or a record field themselves, in the order of the file.
std::vector<std::string_view> rules_naming(const Package& package, std::string_view name);
/// The keys or the rules of tuning.json, in the order of the file.
std::vector<std::string_view> entries_of(const Package& package, std::initializer_list<Table> tables);

/// The address of every open record field that is present, in the order of the files.
std::vector<std::string> open_fields_of(const Package& package);

/// Where the number that counts in `environment` is written: in its own entry, or else as a default answer.
std::optional<Place> place_of_number(const View& view, const Quantity& quantity, Environment environment);

}  // namespace opengdd
