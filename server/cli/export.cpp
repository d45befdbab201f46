#include "core/export/snapshot.hpp"
#include "core/export/snapshot_code.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

const std::map<std::string, SnapshotFormat>& snapshot_formats() {
  static const std::map<std::string, SnapshotFormat> kFormats{{"json", SnapshotFormat::Json},
                                                              {"lua", SnapshotFormat::Lua},
                                                              {"js", SnapshotFormat::JavaScript},
                                                              {"csharp", SnapshotFormat::CSharp}};
  return kFormats;
}

/// Prints §5's resolved snapshot, or else nothing at all on stdout.
class ExportCommand final : public Command {
 public:
  std::string name() const override { return "export"; }
  std::string summary() const override { return "Print the numbers of one build, for a game to load"; }
  std::vector<Parameter> parameters() override {
    std::vector<std::string> formats;
    for (const auto& format : snapshot_formats()) formats.push_back(format.first);
    return {folder_parameter(folder_),
            {"--answer", &answers_, "Answer a question", "ID=VALUE"},
            {"--set", &numbers_, "Choose a ranged or open number", "KEY=NUMBER"},
            {.name = "--format", .target = &format_, .help = "The language", .choices = formats}};
  }

  int run(CommandContext& context) override {
    const BuildChoices choices{split_assignments(answers_, "--answer ID=VALUE"),
                               split_assignments(numbers_, "--set KEY=NUMBER")};
    const Snapshot snapshot = resolve_snapshot(context.require_package(folder_.value_or(".")).package(), choices);
    for (const std::string& note : snapshot.notes) context.print_error("note: " + note);
    for (const Explanation& error : snapshot.errors) context.print_error(error);
    if (!snapshot.errors.empty()) return kExitFailure;

    const SnapshotCode code = write_snapshot(snapshot.values, snapshot_formats().at(format_));
    for (const std::string& error : code.errors) context.print_error(error);
    if (!code.errors.empty()) return kExitFailure;
    context.print(code.text);
    return kExitSuccess;
  }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  std::vector<std::string> numbers_;
  std::string format_ = "json";
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace opengdd
