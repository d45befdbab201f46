#pragma once

#include "core/format/collections/schema.hpp"

namespace opengdd {

// §1b "Links between records".

/// `null` or `[]`.
bool holds_no_link(const JsonValue& value);

/// For one link field of a record.
void declare_links(Check& check, const FieldSpec& spec, const JsonValue& value);
void check_links(Check& check, const FieldSpec& spec, const JsonValue& value);

/// On a `_collection.json`: each link field's target and mirror, and then its loops.
void check_link_fields(Check& check);
void check_link_loops(Check& check);

/// The link fields that must link back when `spec` links to a record, each by its name as a kField.
std::vector<std::string> mirrors_of(const View& view, const FieldSpec& spec);

}  // namespace opengdd
