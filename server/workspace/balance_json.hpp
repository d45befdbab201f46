#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/balance/overview.hpp"
#include "core/balance/solver/solve.hpp"

namespace opengdd {

/// What `balance --json` prints and `opengdd/balance` answers. docs/requests.md describes it.
nlohmann::json balance_json(const Design& design, const Overview& overview, const TypedPairs& answers);

/// The result of `solve --json`, and of the `opengdd/solve` request but for its edit.
nlohmann::json solution_json(const View& view, const Solution& solution);

}  // namespace opengdd
