#pragma once

#include "core/index/check.hpp"

// §7 "Package-consistency checks": a build record against the package that it lies in.

namespace opengdd {

/// Whether the source package has this file, and it parses.
bool is_source_readable(const View& view, std::string_view path);
/// False when the record has no `spec`, or the package no manifest. No other comparison is made then.
bool has_build_source(const Check& check);

/// Checks 1 and 2, and `commerce`.
void check_build_identity(Check& check);
/// Checks 3 and 4, and the rules.
void check_build_numbers(Check& check);
/// Checks 5 to 7.
void check_build_tests(Check& check);
/// Check 8.
void check_build_packs(Check& check);

}  // namespace opengdd
