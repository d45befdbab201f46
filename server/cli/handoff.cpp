#include "core/export/brief/brief.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

/// What is not ready is part of the brief, and no failure.
class HandoffCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override { return {folder_parameter(), answer_parameter(), json_parameter()}; }

  int run(CommandContext& context) override {
    const TypedPairs answers = typed_answers();
    const auto brief = brief_of(context.require_package(folder_path()).package(), answers);
    if (!brief) return context.refuse(brief.error(), wants_json());
    context.print(wants_json() ? write_brief_json(*brief) : write_brief_markdown(*brief));
    if (!brief->warnings.empty())
      context.print_error(fmt::format("warning: the design is not ready. The brief starts with {} to settle.",
                                      count_of(brief->warnings.size(), "thing")));
    return kExitSuccess;
  }
};

}  // namespace

std::unique_ptr<Command> handoff_command() { return std::make_unique<HandoffCommand>(); }

}  // namespace opengdd
