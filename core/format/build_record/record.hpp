#pragma once

#include "core/index/check.hpp"
#include "core/index/paths.hpp"

namespace opengdd {

/// §7 "Core fields": what the record alone decides.
void check_build_record(Check& check);
/// For a record that is checked without its source package.
void warn_of_absent_source(Check& check);

}  // namespace opengdd
