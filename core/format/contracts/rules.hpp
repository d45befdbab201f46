#pragma once

#include "core/format/contracts/citations.hpp"

namespace opengdd {

/// §10.6. A rule that the designer's choices break is reported on those choices, since the rule is not theirs to edit.
void check_contract_rules(Check& check, const Adoption& adoption, const ResolvedValues& resolved);

}  // namespace opengdd
