#pragma once

#include "core/format/shape.hpp"

namespace opengdd {

/// §10.2 to §10.6.
const Shape& adoption_shape();
/// §10.6: a comparison or an answer-aware rule.
const Shape& contract_rule_shape();
/// §10.7.
const Shape& pack_shape();
/// §10.8: `sha256:` and 64 hexadecimal digits.
Shape pack_digest_shape();
bool is_sha256(std::string_view digits);

/// §10.4: two numbers, the smaller first.
bool is_value_range(const JsonValue& range);
/// §10.5: two bounds, each a value's name or a number.
bool is_bound_pair(const JsonValue& within);
/// §10.7: one selector and a map.
bool is_binding(const JsonValue& binding);

}  // namespace opengdd
