#include "core/sheet/import.hpp"
#include "core/index/paths.hpp"
#include "core/sheet/sheet.hpp"
#include "core/text/strings.hpp"
#include "server/cli/command.hpp"
#include "server/cli/import_history.hpp"
#include "server/operations/tables.hpp"
#include "server/workspace/change_writes.hpp"

namespace opengdd {
namespace {

class ImportCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "FILE", .target = &file_, .help = "An .xlsx, CSV or TSV file", .is_required = true},
            folder_parameter(),
            {"--into", &into_, "A collection, or tuning; by default the one that the file or the tab is named after",
             "NAME"},
            dry_run_parameter(),
            {"--prune", &prunes_, "Delete the rows that the sheet does not have"},
            {"--add-fields", &adds_fields_, "Make a field of each column that the collection does not have"},
            force_parameter("Where the sheet and the design both changed a cell, take the sheet's")};
  }

  int run(CommandContext& context) override {
    const auto path = resolve_path_to(context.files(), Entry::Type::File, file_);
    if (!path) throw UsageError(file_ + " is not a file. Name an .xlsx, CSV or TSV file.");
    PackageFolder& folder = context.require_package(folder_path());
    if (folder.package().file(kManifestFile) == nullptr)
      throw UsageError(fmt::format(
          "{} has no manifest.json. Name the package's folder, or start one with `opengdd-lsp init`.", folder.root()));
    FileBytes sheet = context.files().read(*path, kMostSheetBytes);
    if (sheet.failure) return refuse(context, {"It cannot be read: " + sheet.failure->reason});

    const HistoryFile history(context, folder);
    const ImportPlan plan = plan_import(folder.package(), std::move(sheet.bytes),
                                        {.into = into_,
                                         .prunes = prunes_,
                                         .overrides = is_forced(),
                                         .file = name_of_sheet(context, file_),
                                         .history = history.read(),
                                         .adds_fields = adds_fields_});
    if (!plan.faults.empty()) return refuse(context, plan.faults, plan.has_conflicts);
    if (!is_dry_run()) {
      or_usage_error(write_change(context.files(), folder, plan.change));
      if (plan.history) history.write(*plan.history);
    }
    context.print_notes(plan.notes);
    if (!adds_fields_ && !plan.new_columns.empty())
      context.print_error(
          fmt::format("note: To keep {}, import it with --add-fields.", list_of(plan.new_columns, "and")));
    context.print(import_report(plan, is_dry_run()));
    warn_of_errors(context, plan.new_errors);
    return kExitSuccess;
  }

 private:
  int refuse(const CommandContext& context, const std::vector<std::string>& faults, bool has_conflicts = false) const {
    for (const std::string& fault : faults) context.print_error(fmt::format("{}: {}", file_, fault));
    context.print_error(faults.size() < kMostImportFaults ? "nothing was written."
                                                          : "there may be more. Nothing was written.");
    if (has_conflicts) context.print_error("to take the sheet's side where the two disagree, add --force.");
    return kExitFailure;
  }

  static void warn_of_errors(const CommandContext& context, std::vector<std::string> errors) {
    if (errors.empty()) return;
    const std::string headline =
        fmt::format("warning: this import brings {}, which `opengdd-lsp validate` then shows in full:",
                    count_of(errors.size(), "error"));
    errors.resize(std::min(errors.size(), kMostNamesListed));
    context.print_error(Explanation{headline, std::move(errors)});
  }

  std::string file_;
  std::string into_;
  bool prunes_ = false;
  bool adds_fields_ = false;
};

}  // namespace

std::unique_ptr<Command> import_command() { return std::make_unique<ImportCommand>(); }

}  // namespace opengdd
