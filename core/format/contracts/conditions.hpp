#pragma once

// §12.3: what a condition must look like, and what it may name. Adoption evaluates them.

#include "core/format/contracts/adoption.hpp"
#include "core/format/shape.hpp"

namespace opengdd {

enum class ConditionOwner { Question, Value, Rule };

Shape condition_shape(ConditionOwner owner);
/// The `when` of a row field or of a template.
Shape row_condition_shape();
Shape value_forms_shape();
/// Whether an object has a member that is no annotation.
bool has_entries(const JsonValue& object);

void check_condition_names(Findings findings, const Adoption& adoption, const JsonValue& condition,
                           ConditionOwner owner);
/// For a `when` that reads the rows of `row_set`. Its `row` is passed over when that set is not declared.
void check_row_condition_names(Findings findings, const Adoption& adoption, const JsonValue& condition,
                               std::string_view row_set);

/// "The contract has no `noun` ...", with the nearest of `declared`. False when `name` is declared after all.
bool report_if_undeclared(Findings findings, Code code, const Members& declared, std::string_view noun,
                          std::string_view name, Span span);

}  // namespace opengdd
