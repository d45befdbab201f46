#pragma once

// The hovers of formulas.

#include <functional>
#include <string>
#include <string_view>

#include "core/model/formulas.hpp"
#include "core/model/name.hpp"
#include "core/syntax/rich_text.hpp"

namespace opengdd {

/// Adds blocks: its comment, its text, and its result with the arithmetic. With `record`, that of one record.
void describe_formula(const Design& design, const FormulaLine& line, RichText& text, const Record* record = nullptr);

/// Adds the formulas that name it, with their results, if any do.
void describe_formulas_reading(const Design& design, const Name& name, RichText& text);

/// The hover of whatever stands at `offset` of a formula's text. Returns the span that it is about.
Span describe_formula_part(const Design& design, const FormulaLine& line, std::size_t offset, RichText& text);

/// Runs `describe`. If its formulas take more than `steps`, that ends it, and the text says so.
void describe_in_time(const Design& design, std::size_t steps, RichText& text, const std::function<void()>& describe);

/// One sentence, or nothing for another word.
std::string_view help_for_keyword(std::string_view word);
/// "a number", "a roll", "a record of enemies". Empty when nothing is known.
std::string words_for(const FormulaType& type);

}  // namespace opengdd
