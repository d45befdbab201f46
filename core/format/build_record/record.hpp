#pragma once

#include "core/format/shape.hpp"
#include "core/index/check.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

/// §7 "Core fields".
const Shape& build_record_shape();

/// Whether a path has no scheme, no leading slash and no backslash.
bool is_relative_with_slashes(const JsonValue& path);

/// §7 "Core fields": what the record alone decides.
void check_build_record(Check& check);
/// For a record that is checked without its source package.
void warn_of_absent_source(Check& check);

// §7 "Package-consistency checks": a build record against the package that it lies in.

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
