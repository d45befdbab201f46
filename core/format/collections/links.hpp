#pragma once

#include "core/format/collections/schema.hpp"

namespace opengdd {

// §1b "Links between records".

/// `null` or `[]`.
bool holds_no_link(const JsonValue& value);

/// For one link field of a record.
void declare_links(Check& check, const FieldSpec& spec, const JsonValue& value);
void check_links(Check& check, const FieldSpec& spec, const JsonValue& value);

/// On a `_collection.json`: each link field's target and mirror.
void check_link_fields(Check& check);
/// Walks every link, so it is a check of the whole file, which typing that leaves the schema as it is does not rerun.
void check_link_loops(Check& check);

/// The link fields that must link back when `spec` links to a record, each by its name as a kField.
std::vector<std::string> mirrors_of(const View& view, const FieldSpec& spec);

}  // namespace opengdd
