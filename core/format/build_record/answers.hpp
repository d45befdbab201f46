#pragma once

#include <map>

#include "core/index/check.hpp"

namespace opengdd {

/// The number that an answer gives a key, and the id of its question.
struct AnsweredNumber {
  double number = 0;
  std::string_view question;
};

/// §7 check 3. Returns what the recorded answers set, by key. A question with no answer gives its default.
std::map<std::string_view, AnsweredNumber> check_build_answers(Check& check);

}  // namespace opengdd
