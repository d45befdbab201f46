#pragma once

#include <string_view>

#include "core/model/value.hpp"

namespace opengdd {

/// Whether a field, or a sheet's header, holds what a record is called: `display_name`, `name`, `title` or `label`, in
/// any letter case and with any gaps.
bool is_name_field(std::string_view field);
/// The field that holds a record's display name: the first of those four that has text. Missing when none has.
Value display_name_of(const Value& record);

}  // namespace opengdd
