#include "server/cli/command.hpp"
#include "server/mcp/session.hpp"

namespace opengdd {
namespace {

class McpCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {folder_parameter(), {"--read-only", &is_read_only_, "Leave out the tools that write"}};
  }

  int run(CommandContext& context) override {
    const std::string root = or_usage_error(context.root_of(folder_path()));
    return mcp::serve(context.files(), context.terminal(), root, is_read_only_) ? kExitSuccess : kExitFailure;
  }

 private:
  bool is_read_only_ = false;
};

}  // namespace

std::unique_ptr<Command> mcp_command() { return std::make_unique<McpCommand>(); }

}  // namespace opengdd
