#pragma once

#include "core/format/collections/schema.hpp"

namespace opengdd {

/// `<collection>.<id>` for a record's path.
std::string record_name_of(std::string_view path);

/// §1b, on a record: what its text declares, what follows from its schema, and then its faults.
void declare_record(Check& check);
void derive_record_facts(Check& check);
void check_record(Check& check);

}  // namespace opengdd
