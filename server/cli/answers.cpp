#include "server/cli/answers.hpp"

#include "core/model/questions.hpp"

namespace opengdd {

Parameter answer_parameter(std::vector<std::string>& arguments) {
  return {"--answer", &arguments, "Answer a question", "ID=VALUE"};
}

std::optional<TypedPairs> checked_answers(const CommandContext& context, const Design& design,
                                          const std::vector<std::string>& arguments) {
  TypedPairs answers = split_assignments(arguments, "--answer ID=VALUE");
  const auto failures = answers.empty() ? std::vector<Failure>() : resolve_answers(design, answers).failures;
  for (const Failure& failure : failures) context.print_error(failure.reason);
  return failures.empty() ? std::optional(std::move(answers)) : std::nullopt;
}

}  // namespace opengdd
