#include "core/export/brief/brief.hpp"
#include "server/cli/command.hpp"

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
    const auto brief = brief_of(context.require_package(folder_.value_or(".")).package(), answers);
    if (!brief) return context.refuse(brief.error(), wants_json_);
    context.print(wants_json_ ? write_brief_json(*brief) : write_brief_markdown(*brief));
    if (!brief->warnings.empty())
      context.print_error(fmt::format("warning: the design is not ready. The brief starts with {} to settle.",
                                      count_of(brief->warnings.size(), "thing")));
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
