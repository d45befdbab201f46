#pragma once

#include "core/index/check.hpp"

namespace opengdd {

// `"dash": { "speed": 12 }` breaks every use of `dash.speed`. Those errors stand, and each names this cause.

/// By the dotted key that a nested entry of `values` or `open` was meant to have.
inline constexpr Kind<> kNestedKey{};

/// Completes "`dash.speed` ...".
constexpr std::string_view kNestedKeyFault =
    "is nested inside { } in tuning.json, where each key must be written whole. The fix \"Flatten keys\" mends them "
    "all";

struct FlatEntry {
  std::string key;
  const JsonValue* value = nullptr;
};

inline bool is_nested_entry(const JsonValue& entry) { return !entry.members().empty(); }
/// The innermost members of a nested entry, each under its whole key.
std::vector<FlatEntry> flattened(const JsonValue& entry);

/// For a nested entry of `values` or `open`.
void declare_nested_keys(Check& check, const JsonValue& entry);
/// Rewords all that the check has reported about a nested entry.
void blame_nesting(Check& check, const JsonValue& entry);

}  // namespace opengdd
