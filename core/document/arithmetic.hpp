#pragma once

#include <string>
#include <vector>

#include "core/document/page_json.hpp"

namespace opengdd {

/// The postfix steps of an expression, whose variables stand for `names`.
PageJson steps_json(const Expr& expr, const std::vector<std::string>& names);

PageJson relation_json(const Relation& relation, const std::vector<std::string>& names);

}  // namespace opengdd
