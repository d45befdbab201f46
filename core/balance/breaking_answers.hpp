#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/balance/presets.hpp"

namespace opengdd {

/// Answers that make a rule false whatever numbers the builder chooses. Other questions have their defaults.
struct BreakingAnswers {
  /// Each is needed to break the rule. A default is listed if another answer to its question would make the rule hold.
  TypedPairs answers;
  /// The rule under those answers.
  RuleModel model;
};

/// The first few that a search finds. Answers that give the same numbers as the defaults are left out, since the rule
/// then has an error of its own. Adds its work to `steps`.
std::vector<BreakingAnswers> answers_breaking(const View& view, const RuleModel& model, std::size_t& steps);

/// Whether it is proved that nothing the builder may choose makes the rule hold. Adds its work to `steps`.
bool fails_for_every_choice(const RuleModel& model, std::size_t& steps);

}  // namespace opengdd
