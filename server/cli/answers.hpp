#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/questions.hpp"
#include "server/cli/command.hpp"

namespace opengdd {

/// `--answer ID=VALUE`, for the commands that reason about rules.
Parameter answer_parameter(std::vector<std::string>& arguments);
/// Nothing, after saying why, when one is rejected.
std::optional<TypedPairs> checked_answers(const CommandContext& context, const Design& design,
                                          const std::vector<std::string>& arguments);

}  // namespace opengdd
