#pragma once

#include <algorithm>

#include "core/model/datum.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// What a build answers: the last that was typed, or else the default. `given` must have passed resolve_answers.
inline Datum answer_to(const Question& question, const TypedPairs& given) {
  const auto typed =
      std::find_if(given.rbegin(), given.rend(), [&](const auto& answer) { return answer.first == question.id; });
  if (typed == given.rend()) return Datum(question.default_answer);
  return question.type == Question::Type::Number ? Datum(parse_number(typed->second)) : Datum(typed->second);
}

}  // namespace opengdd
