#include <fmt/format.h>

#include <algorithm>

#include "core/export/export.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/import.hpp"
#include "core/text/base64.hpp"
#include "core/text/strings.hpp"
#include "server/operations/publishing.hpp"
#include "server/operations/tables.hpp"
#include "server/operations/views/views.hpp"
#include "server/workspace/generated_files.hpp"

// Sheets in, and tables, code and the page out. The client reads and writes these files.

namespace opengdd::views {
namespace {

std::string file_name_of(std::string_view path) { return std::string(path.substr(path.find_last_of("/\\") + 1)); }

ImportPlan plan_for(const ViewContext& context, const ViewState& view, bool overrides) {
  return plan_import(context.folder.package(), from_base64(view.bytes).value_or(""),
                     {.into = view.subject,
                      .prunes = view.prunes,
                      .overrides = overrides,
                      .file = view.file,
                      .history = context.imports,
                      .is_previewed = true});
}

void add_list(TextView& drawn, std::string_view heading, Style style, const std::vector<std::string>& lines) {
  if (lines.empty()) return;
  if (drawn.lines > 0) drawn.add_line("");
  drawn.add_line(heading, style);
  for (const std::string& line : lines) drawn.add_line("  " + line);
}

ViewOutcome exported(const ViewAction& action, std::string_view bytes, std::string_view what,
                     std::vector<std::string> notes = {}) {
  return {.message = listed_under(fmt::format("{} holds {}.", file_name_of(action.file), what), std::move(notes)),
          .contents = to_base64(bytes)};
}

Result<> check_target(const ViewContext& context, const ViewAction& action, Replace replace) {
  return check_output(context.folder.files(), context.folder, action.file,
                      action.is_forced ? Replace::Anything : replace);
}

Result<ViewOutcome> export_table(const ViewContext& context, const ViewAction& action, std::string name,
                                 const std::string& ending) {
  if (!is_one_of(ending, {"csv", "tsv", "xlsx", "json", "txt"}))
    return Failure{"A table's file must end in .csv, .tsv, .xlsx, .json or .txt."};
  if (name.empty() && action.view && action.view->kind == ViewState::Kind::Table) name = action.view->subject;
  if (name.empty() && ending != "xlsx") {
    name = table_for_file(context.design, action.file);
    if (!find_table(context.design, name))
      return ViewOutcome{.prompt = ViewPrompt{"Table", "", table_names(context.design)}};
  }
  const Replace replace = replaceable_by_table(ending);
  if (const auto allowed = check_target(context, action, replace); !allowed) return allowed.error();
  if (replace == Replace::AnySheet && action.bytes && !action.is_forced) {
    const auto checked = check_nothing_to_import(context.folder.package(), from_base64(*action.bytes).value_or(""),
                                                 {.into = name, .file = action.file, .history = context.imports});
    if (!checked && !action.is_confirmed)
      return ViewOutcome{.question =
                             fmt::format("{}: {} Replace it?", file_name_of(action.file), checked.error().reason)};
  }
  return export_tables(context.folder.package(), name, {}, ending).map([&](const std::string& bytes) {
    return exported(action, bytes, name.empty() ? "every table" : fmt::format("the table `{}`", name));
  });
}

Result<ViewOutcome> export_page(const ViewContext& context, const ViewAction& action) {
  return check_target(context, action, Replace::OurOutput)
      .and_then([&] { return page_of(context.folder); })
      .map([&](const Page& page) { return exported(action, page.html, "the page", page.notes); });
}

}  // namespace

Result<TextView> draw_import(const ViewContext& context, const ViewState& view) {
  const ImportPlan plan = plan_for(context, view, false);
  TextView drawn{"import", file_name_of(view.file)};
  if (!plan.faults.empty()) {
    drawn.summary += plan.has_conflicts ? " is in conflict. A forced write takes its side." : " cannot be imported.";
    add_list(drawn, "Faults", Style::Bad, plan.faults);
    return drawn;
  }
  drawn.summary += plan.change.is_empty() ? " has nothing new." : ": write this buffer to import it.";
  const std::string report = import_report(plan, false);
  for (const std::string_view line : split(before_last(report, '\n'), '\n')) {
    drawn.add_line(line);
    if (line.starts_with("+ ") || line.starts_with("- "))
      drawn.highlight({0, line.size()}, line.starts_with('+') ? Style::Good : Style::Bad);
  }
  add_list(drawn, "Notes", Style::Heading, plan.notes);
  add_list(drawn, "Errors that this brings", Style::Bad, plan.new_errors);
  return drawn;
}

Result<ViewOutcome> show_import(const ViewContext& /*context*/, const ViewAction& action) {
  if (!action.bytes) return Failure{fmt::format("{} cannot be read.", action.file)};
  return ViewOutcome{.view = ViewState{.kind = ViewState::Kind::Import,
                                       .subject = std::string(trim(action.argument.value_or(""))),
                                       .file = action.file,
                                       .bytes = *action.bytes}};
}

Result<ViewOutcome> toggle_pruning(const ViewContext& /*context*/, const ViewAction& action) {
  ViewState view = action.view.value();
  view.prunes = !view.prunes;
  return ViewOutcome{.view = std::move(view)};
}

Result<ViewOutcome> write_import(const ViewContext& context, const ViewAction& action) {
  ImportPlan plan = plan_for(context, action.view.value(), action.is_forced);
  if (!plan.faults.empty()) return Failure{"Nothing was imported. " + plan.faults.front()};
  const auto deleted = std::ranges::count(plan.rows, ImportedRow::Fate::Removed, &ImportedRow::fate);
  if (deleted > 0 && !action.is_confirmed)
    return ViewOutcome{.question = fmt::format("Delete {}?", count_of(static_cast<std::size_t>(deleted), "row"))};
  if (plan.history) context.imports = *plan.history;
  return ViewOutcome{.message = count_of(plan.rows.size(), "row") + " imported.",
                     .is_written = true,
                     .change = std::move(plan.change)};
}

/// The argument's words are each `NAME=NUMBER`, for the numbers that the builder chooses.
Result<ViewOutcome> export_code(const ViewContext& context, const ViewAction& action) {
  const auto format = export_format_of_file(action.file);
  if (!format)
    return Failure{format.error().reason +
                   (action.action == "export" ? " A table needs .csv, .tsv or .xlsx, and the page .html." : "")};
  if (const auto allowed = check_target(context, action, Replace::OurOutput); !allowed) return allowed.error();
  BuildChoices choices{answers_in_force(context.design)};
  std::vector<std::string> command{"export", "--records", "-o", action.file, context.folder.root()};
  for (const auto& [question, answer] : choices.answers)
    command.push_back(fmt::format("--answer={}={}", question, answer));
  const std::string argument = action.argument.value_or("");
  for (const std::string_view word : words_of(argument)) {
    choices.numbers.emplace_back(before(word, '='), after(word, '='));
    command.push_back(fmt::format("--set={}", word));
  }
  const ExportedFile file = export_design(context.folder.package(), {choices, *format, true});
  std::vector<std::string> errors;
  std::ranges::transform(file.errors, std::back_inserter(errors), &Explanation::text);
  if (!errors.empty()) return Failure{listed_under(file_name_of(action.file) + " stays as it is.", std::move(errors))};
  const std::string preset = describe_preset(context.design);
  ViewOutcome outcome =
      exported(action, file.text, "the build with " + (preset.empty() ? "the default answers" : preset), file.notes);
  outcome.command = std::move(command);
  return outcome;
}

/// The file's ending says what is meant, unless the argument names a table.
Result<ViewOutcome> export_file(const ViewContext& context, const ViewAction& action) {
  const std::string ending = ascii_lower(after_last(action.file, '.'));
  const std::string name(trim(action.argument.value_or("")));
  if (is_one_of(ending, {"html", "htm"})) return export_page(context, action);
  if (is_one_of(ending, {"csv", "tsv", "xlsx", "txt"}) || (!name.empty() && !contains(name, "=")))
    return export_table(context, action, name, ending);
  return export_code(context, action);
}

}  // namespace opengdd::views
