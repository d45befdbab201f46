#include "server/cli/command.hpp"
#include "server/operations/publishing.hpp"

namespace opengdd {
namespace {

/// What is not ready is part of the brief, and no failure.
class HandoffCommand final : public Command {
 public:
  std::string name() const override { return "handoff"; }
  std::string summary() const override { return "Print the builder's brief: what to decide, and what to test"; }

  std::vector<Parameter> parameters() override {
    return {folder_parameter(folder_), answer_parameter(answers_), {"--json", &wants_json_, "Print JSON"}};
  }

  int run(CommandContext& context) override {
    const TypedPairs answers = split_assignments(answers_);
    const Brief brief = handoff_of(context.require_package(folder_.value_or(".")).package(), answers);
    for (const Failure& failure : brief.failures) context.print_error(failure.reason);
    if (!brief.failures.empty()) {
      if (wants_json_) context.print(Datum::group({{"error", brief.failures.front().reason}}).as_json_file());
      return kExitFailure;
    }
    context.print(wants_json_ ? write_brief_json(brief) : write_brief_markdown(brief));
    if (!brief.warnings.empty())
      context.print_error(fmt::format("warning: the design is not ready. The brief starts with {}.",
                                      count_of(brief.warnings.size(), "thing") + " to settle"));
    return kExitSuccess;
  }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> handoff_command() { return std::make_unique<HandoffCommand>(); }

}  // namespace opengdd
