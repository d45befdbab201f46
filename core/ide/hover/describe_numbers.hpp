#pragma once

#include "core/format/tuning/operands.hpp"
#include "core/ide/hover/rich_text.hpp"

namespace opengdd {

/// The hovers of a tuning key, of a record's field, and of a rule. Each symbol is declared.
void describe_key(const View& view, const Symbol& key, RichText& text);
void describe_field_value(const View& view, const Symbol& field, RichText& text);
void describe_rule(const View& view, const Symbol& rule, RichText& text);

/// The trial that speaks for a rule: the first that fails, or else the first. Nothing when it cannot be tried.
std::optional<RuleTrial> telling_trial(const View& view, const Rule& rule);

}  // namespace opengdd
