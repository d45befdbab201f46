#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/balance/overview.hpp"

namespace opengdd {

/// What `balance --json` prints and `opengdd/balance` answers. docs/balance.md describes it.
nlohmann::json balance_json(const Overview& overview);

}  // namespace opengdd
