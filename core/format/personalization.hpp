#pragma once

#include <string>
#include <vector>

#include "core/format/shape.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// By a choice question's id: the ids of its options, the default first.
inline constexpr Kind<std::vector<std::string>> kOptionIds{};

const Shape& personalization_shape();

std::vector<std::string_view> option_ids(const JsonValue& question);
/// A missing value when the question has no such option.
const JsonValue& option_of(const JsonValue& question, std::string_view id);

/// §5, on personalization.json.
void declare_questions(Check& check);
void check_questions(Check& check);

}  // namespace opengdd
