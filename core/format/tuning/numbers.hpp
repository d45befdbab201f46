#pragma once

// What the package says about its numbers. Checks and editor features ask through the same functions.

#include "core/format/kinds.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// By name, for each of tuning.json's four tables. The fact says whether it is an object.
inline constexpr Kind<bool> kTable{};

/// False while tuning.json is missing, does not parse or has no `values`. A missing key is not reported then.
bool are_keys_known(const View& view);

/// The entries that a key has in `values`, or in `open`.
Declarations<TuningNumber> entries_in(const View& view, Table table, std::string_view key);
/// The entry that counts for a key: the last in `values`, or else the last in `open`. Null when there is none.
const TuningNumber* find_key(const View& view, std::string_view key);
/// Nothing when the key has no range, or a malformed one.
std::optional<Range> range_of(const View& view, std::string_view key);
/// §5: whether the key is open or has a range, and the questions can be read.
bool takes_answers(const View& view, std::string_view key);
/// §4 Package defaults: what the questions' default answers set the key to.
std::optional<double> default_of(const View& view, std::string_view key);

/// Nothing unless `pair` is two numbers. They may be reversed.
std::optional<Range> read_range(const JsonValue& pair);

}  // namespace opengdd
