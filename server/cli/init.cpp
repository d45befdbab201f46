#include "core/index/paths.hpp"
#include "core/model/starter.hpp"
#include "core/text/strings.hpp"
#include "server/cli/command.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

class InitCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "DIR", .target = &folder_, .help = "The folder to create or fill", .is_required = true}};
  }

  int run(CommandContext& context) override {
    const std::string root = real_path(context.files(), folder_);
    or_usage_error(context.await_writers_in(root));
    std::vector<FileStep> steps;
    for (const std::string_view file : kRequiredFiles) {
      const std::string path = join_path(folder_, file);
      if (context.files().status_of(path)) {
        throw UsageError(path + " already exists, so nothing was written. Name a new or empty folder.");
      }
      steps.push_back({FileStep::Kind::Create, std::string(file), "", starter_text(file, after_last(root, '/'))});
    }
    or_usage_error(write_steps(context.files(), root, std::move(steps)));
    context.print(report_line("Wrote a new package in {}. Open that folder in your editor, and start with {}.", root,
                              kMechanicsFile));
    return kExitSuccess;
  }

 private:
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace opengdd
