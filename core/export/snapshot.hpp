#pragma once

#include <string>
#include <vector>

#include "core/compute/build.hpp"
#include "core/model/datum.hpp"
#include "core/model/design.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"

namespace opengdd {

/// What one build decides, as the builder typed it.
struct BuildChoices {
  /// A question's id, and its answer.
  TypedPairs answers;
  /// A ranged or open number, and its value.
  TypedPairs numbers;
};

/// §5 The resolved tuning snapshot.
struct Snapshot {
  NumbersByName values;
  /// A sentence for each guess that was taken.
  std::vector<std::string> notes;
  /// With any of these, `values` must not be used.
  std::vector<Explanation> errors;
  /// That the values come from. It is there whenever there are no errors.
  std::optional<Build> build;
};

/// Follows §5's procedure, then checks every rule over the result.
Snapshot resolve_snapshot(const Design& design, const BuildChoices& choices);

/// What a build answers: the last that was typed, or else the default. `given` must have passed resolve_answers.
Datum answer_to(const Question& question, const TypedPairs& given);

}  // namespace opengdd
