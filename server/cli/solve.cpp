#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"
#include "server/operations/balance.hpp"
#include "server/workspace/change_writes.hpp"

namespace opengdd {
namespace {

class SolveCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {folder_parameter(),
            {"--lock", &locks_, "Keep a number as it is", "KEY"},
            answer_parameter(),
            json_parameter(),
            {"--write", &should_write_, "Write the numbers into the package"}};
  }

  int run(CommandContext& context) override {
    const PackageFolder& folder = context.require_package(folder_path());
    const Design design(folder.package());
    const TypedPairs answers = typed_answers();
    // A wrong answer is refused as other commands refuse it, while a wrong lock is an error of usage.
    if (const auto valid = check_answers(design, answers); !valid) return context.refuse(valid.error());
    const auto [report, words, change, is_met] =
        or_usage_error(plan_solve(design, answers, {locks_.begin(), locks_.end()}));
    if (report.changes && should_write_) or_usage_error(write_change(context.files(), folder, change));
    std::string text = wants_json() ? indented_json(wire::write(report)) : words.text() + '\n';
    if (report.changes && !wants_json())
      text += should_write_ ? "They have been written.\n" : "Nothing was written. Add --write to keep them.\n";
    context.print(text);
    return is_met ? kExitSuccess : kExitFailure;
  }

 private:
  std::vector<std::string> locks_;
  bool should_write_ = false;
};

}  // namespace

std::unique_ptr<Command> solve_command() { return std::make_unique<SolveCommand>(); }

}  // namespace opengdd
