#pragma once

#include <string>
#include <vector>

#include "core/model/datum.hpp"

namespace opengdd {

/// The postfix steps of an expression, whose variables stand for `names`.
Datum steps_json(const Expr& expr, const std::vector<std::string>& names);

Datum relation_json(const Relation& relation, const std::vector<std::string>& names);

}  // namespace opengdd
