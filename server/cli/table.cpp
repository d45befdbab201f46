#include "core/index/paths.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/import.hpp"
#include "core/sheet/sheet.hpp"
#include "server/cli/command.hpp"
#include "server/cli/import_history.hpp"
#include "server/operations/tables.hpp"
#include "server/workspace/file_writes.hpp"

namespace opengdd {
namespace {

class TableCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "NAME", .target = &table_, .help = "A collection, or tuning"},
            folder_parameter(),
            {"--all", &is_all_, "In place of NAME: every table, each as a tab of an .xlsx file"},
            {"--where", &query_.conditions, "Keep the rows that meet it, as in kind=food or \"price > 2 * cost\"",
             "CONDITION"},
            {"--columns", &query_.columns, "Show only these after the id, as in name,price", "FIELDS"},
            answer_parameter(),
            {"--sort", &query_.sort, "Sort by a column; --sort=-FIELD puts the greatest first", "FIELD"},
            {.name = "--format",
             .target = &format_,
             .help = "xlsx, csv and tsv are for a spreadsheet (default: by FILE's ending, or else text)",
             .choices = {"text", "csv", "tsv", "xlsx", "json"}},
            {"-o,--output", &output_, "Write to this file instead", "FILE"},
            force_parameter()};
  }

  int run(CommandContext& context) override {
    check_arguments();
    // With --all, the first word is the folder.
    PackageFolder& folder = context.require_package(is_all_ ? table_.value_or(".") : folder_path());
    const Replace replace = unless_forced(replaceable_by_table(format()));
    if (output_) or_usage_error(check_output(context.files(), folder, *output_, replace));
    const TypedPairs answers = typed_answers();
    const Design design(folder.package(), &answers);
    if (const auto valid = check_answers(design, answers); !valid) return context.refuse(valid.error());
    const auto layout = table_named(design, is_all_ ? kTuningTable : std::string_view(table_.value()));
    if (design.entry(kTuningFile) == nullptr && (!layout || layout->is_tuning()))
      throw UsageError("there is no tuning.json here. Name the folder that holds the package.");
    if (!layout) throw UsageError(layout.error().reason);
    const auto chosen_rows = [&] { return std::vector{or_usage_error(choose_rows(design, *layout, query_))}; };
    const auto tables = is_all_ ? all_tables(design) : check_readable(design, *layout).map(chosen_rows);
    const auto bytes = tables.and_then([&](const auto& chosen) { return write_tables(design, chosen, format()); });
    if (!bytes) return context.refuse(bytes.error());
    if (!output_) {
      context.print(*bytes);
      if (format_.value_or("text") == "text") context.print_notes(reasons_for_blanks(tables->front()));
    } else {
      if (replace == Replace::AnySheet) refuse_to_lose_edits(context, folder, *output_);
      or_usage_error(write_files(context.files(), {{*output_, *bytes}}));
    }
    return kExitSuccess;
  }

 private:
  std::string ending_of_output() const { return ascii_lower(after_last(output_.value_or(""), '.')); }
  std::string format() const { return format_.value_or(ending_of_output()); }

  void check_arguments() const {
    if (is_one_of(ending_of_output(), {"xlsm", "xlsb", "xls", "ods", "numbers"}))
      throw UsageError("`table` writes a workbook only as .xlsx, which any spreadsheet program opens.");
    if (ending_of_output() == "xlsx" && format() != "xlsx")
      throw UsageError("an .xlsx file cannot have another format.");
    if (!is_all_ && !table_) throw UsageError("NAME is required. Name a collection or tuning, or add --all.");
    if (is_all_ ? format() != "xlsx" || !output_ : format() == "xlsx" && !output_)
      throw UsageError("a workbook needs a file, as in -o tables.xlsx.");
    if (is_all_ && (has_folder() || query_.sort || !query_.conditions.empty() || !query_.columns.empty()))
      throw UsageError("--all writes every table whole, so it takes no NAME, and nothing that chooses or sorts.");
  }

  void refuse_to_lose_edits(const CommandContext& context, PackageFolder& folder, const std::string& output) const {
    const auto path = resolve_path_to(context.files(), Entry::Type::File, output);
    if (!path) return;
    FileBytes old = context.files().read(*path, kMostSheetBytes);
    const ImportOptions options{.into = is_all_ ? "" : table_.value_or(""),
                                .file = name_of_sheet(context, output),
                                .history = HistoryFile(context, folder).read()};
    const Result<> checked = old.failure ? Failure{"It cannot be read: " + old.failure->reason}
                                         : check_nothing_to_import(folder.package(), std::move(old.bytes), options);
    if (!checked)
      throw UsageError(fmt::format("{} is left as it is. {} Import it first, name another file, or add --force.",
                                   output, checked.error().reason));
  }

  std::optional<std::string> table_;
  bool is_all_ = false;
  RowQuery query_;
  std::optional<std::string> format_;
  std::optional<std::string> output_;
};

}  // namespace

std::unique_ptr<Command> table_command() { return std::make_unique<TableCommand>(); }

}  // namespace opengdd
