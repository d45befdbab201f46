#pragma once

#include "core/format/contracts/citations.hpp"

namespace opengdd {

/// §10.5 and §12.1: each row set's fields, and the designer's rows.
void check_contract_rows(Check& check, const Adoption& adoption, const ResolvedValues& resolved);

/// Whether this row must carry `field`.
bool is_required_in_row(const Adoption& adoption, const JsonValue& field, const JsonValue& row);

}  // namespace opengdd
