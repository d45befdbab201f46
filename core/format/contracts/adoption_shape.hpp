#pragma once

#include "core/format/kinds.hpp"
#include "core/format/shape.hpp"

namespace opengdd {

/// §10.2 to §10.6.
const Shape& adoption_shape();
/// §10.6: a comparison or an answer-aware rule.
const Shape& contract_rule_shape();

/// §10.4: two numbers, the smaller first.
std::optional<Range> read_value_range(const JsonValue& pair);
/// §10.5: two bounds, each a value's name or a number.
bool is_bound_pair(const JsonValue& within);

}  // namespace opengdd
