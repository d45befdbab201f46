#include "server/cli/answers.hpp"

#include "core/model/questions.hpp"

namespace opengdd {

Parameter answer_parameter(std::vector<std::string>& arguments) {
  return {"--answer", &arguments, "Answer a question", "ID=VALUE"};
}

std::optional<Supposition> suppose_answers(const CommandContext& context, const Design& design,
                                           const std::vector<std::string>& arguments) {
  if (arguments.empty()) return Supposition();
  const Answers answers = resolve_answers(design, split_assignments(arguments, "--answer ID=VALUE"));
  for (const Failure& failure : answers.failures) context.print_error(failure.reason);
  return answers.failures.empty() ? std::optional(Supposition{{}, answers.numbers()}) : std::nullopt;
}

}  // namespace opengdd
