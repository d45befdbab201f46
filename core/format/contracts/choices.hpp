#pragma once

// The designer's answers and values.

#include "core/format/contracts/citations.hpp"
#include "core/syntax/json_edit.hpp"

namespace opengdd {

/// §10.3 rules 9 and 10.
void check_contract_answers(Check& check, const Adoption& adoption);
/// §10.4 rules 5 to 7.
void check_contract_values(Check& check, const Adoption& adoption, const ResolvedValues& resolved);

/// Where to report something that `map`, a member of the file's root, lacks.
Span mark_of_designer_map(const Adoption& adoption, std::string_view map);
/// Offers to write `entry` into that map, and to create the map if need be.
void offer_designer_entry(Check& check, std::string title, std::string_view map, const NewJsonChild& entry);

}  // namespace opengdd
