#pragma once

#include "core/index/view.hpp"
#include "core/model/contracts.hpp"
#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/syntax/rich_text.hpp"
#include "core/syntax/rule.hpp"

namespace opengdd {

/// The hover of any declared name.
void describe_name(const Design& design, const Name& name, RichText& text);

// The hovers of a tuning key, of a record's field, and of a rule. Each is declared.

void describe_key(const Design& design, const names::Key& key, RichText& text);
void describe_field_value(const Design& design, const names::FieldValue& field, RichText& text);
void describe_rule(const Design& design, std::string_view name, RichText& text);

/// The "Safe:" line and the gauge, for a tuning key or a record field's address that has a range or a rule.
void describe_safety(const Design& design, std::string_view name, RichText& text);

/// Whether the rule always holds, can be broken, or is undecided.
void describe_outlook(const Design& design, const Rule& rule, RichText& text);

/// What a quantity follows from, and what follows from it.
void describe_following(const Design& design, std::string_view name, RichText& text);

// Each adds a paragraph when the records of a collection hold at least two numbers in the field.

/// The least, the median and the greatest.
void describe_spread(const Design& design, const names::Field& field, RichText& text);
/// The same, and where this record's number stands among them.
void describe_standing(const Design& design, const names::FieldValue& field, RichText& text);

// These two go on from a name's title.
void describe_contract(const Contract& contract, RichText& text);
void describe_contract_value(const ContractValue& value, RichText& text);

void describe_contract_question(const ContractQuestion& question, RichText& text);

}  // namespace opengdd
