#include "server/cli/command.hpp"
#include "server/mcp/session.hpp"

namespace opengdd {
namespace {

class McpCommand final : public Command {
 public:
  std::string name() const override { return "mcp"; }
  std::string summary() const override { return "Serve an AI agent, by the Model Context Protocol"; }
  std::vector<Parameter> parameters() override {
    return {folder_parameter(folder_), {"--read-only", &is_read_only_, "Leave out the tools that write"}};
  }

  int run(CommandContext& context) override {
    const std::string root = or_usage_error(context.root_of(folder_.value_or(".")));
    return mcp::serve(context.files(), context.terminal(), root, is_read_only_) ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> folder_;
  bool is_read_only_ = false;
};

}  // namespace

std::unique_ptr<Command> mcp_command() { return std::make_unique<McpCommand>(); }

}  // namespace opengdd
