#include "core/index/paths.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet.hpp"
#include "server/cli/command.hpp"
#include "server/cli/import_history.hpp"
#include "server/operations/tables.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {
namespace {

class TableCommand final : public Command {
 public:
  std::string name() const override { return "table"; }
  std::string summary() const override { return "Print a collection, or the tuning numbers, as a table"; }
  std::vector<Parameter> parameters() override {
    return {{.name = "NAME", .target = &table_, .help = "A collection, or tuning", .is_required = true},
            folder_parameter(folder_),
            {"--where", &query_.conditions, "Keep the rows that meet it, as in kind=food or \"price>10\"", "CONDITION"},
            {"--sort", &query_.sort, "Sort by a column; --sort=-FIELD puts the greatest first", "FIELD"},
            {.name = "--format",
             .target = &format_,
             .help = "csv and tsv are for a spreadsheet (default: by FILE's ending, or else text)",
             .choices = {"text", "csv", "tsv", "json"}},
            {"-o,--output", &output_, "Write to this file instead", "FILE"},
            force_parameter(is_forced_)};
  }

  int run(CommandContext& context) override {
    PackageFolder& folder = context.require_package(folder_.value_or("."));
    if (output_) or_usage_error(check_output(context.files(), folder, *output_, what_to_replace()));
    if (is_one_of(ending_of_output(), {"xlsx", "xlsm", "xls", "ods", "numbers"}))
      throw UsageError("`table` writes no workbook. Name a .csv file, which any spreadsheet program opens.");
    const Design design(folder.package());
    const auto layout = table_named(design, table_);
    if (design.entry(kTuningFile) == nullptr && (!layout || layout->is_tuning()))
      throw UsageError("there is no tuning.json here. Name the folder that holds the package.");
    if (!layout) throw UsageError(layout.error().reason);
    if (const auto readable = check_readable(design, *layout); !readable) return context.refuse({readable.error()});
    const std::vector<TableRow> rows = or_usage_error(rows_for(design, *layout, query_));
    const std::string text = write_table(design, *layout, rows, format_.value_or(ending_of_output()));
    if (!output_) {
      context.print(text);
    } else {
      if (what_to_replace() == Replace::AnySheet) refuse_to_lose_edits(context, folder, *output_);
      or_usage_error(write_files(context.files(), {{*output_, text}}));
    }
    return kExitSuccess;
  }

 private:
  std::string ending_of_output() const { return ascii_lower(after_last(output_.value_or(""), '.')); }

  Replace what_to_replace() const {
    if (is_forced_) return Replace::Anything;
    return is_one_of(format_.value_or(ending_of_output()), {"csv", "tsv"}) ? Replace::AnySheet : Replace::OurTable;
  }

  void refuse_to_lose_edits(const CommandContext& context, PackageFolder& folder, const std::string& output) const {
    const auto path = resolve_path_to(context.files(), Entry::Type::File, output);
    if (!path) return;
    FileBytes old = context.files().read(*path, kMostSheetBytes);
    const ImportOptions options{
        .into = table_, .file = name_of_sheet(context, output), .history = HistoryFile(context, folder).read()};
    const Result<> checked = old.failure ? Failure{"It cannot be read: " + old.failure->reason}
                                         : check_nothing_to_import(folder.package(), std::move(old.bytes), options);
    if (!checked)
      throw UsageError(fmt::format("{} is left as it is. {} Import it first, name another file, or add --force.",
                                   output, checked.error().reason));
  }

  std::string table_;
  std::optional<std::string> folder_;
  RowQuery query_;
  std::optional<std::string> format_;
  std::optional<std::string> output_;
  bool is_forced_ = false;
};

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<TableCommand>(); }

}  // namespace opengdd
