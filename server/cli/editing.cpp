// The commands `set`, `rename` and `fix`.

#include "server/operations/editing.hpp"
#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

std::string problems_text(std::string_view heading, const std::vector<api::Problem>& problems) {
  std::string text = problems.empty() ? "" : fmt::format("\n{}\n", heading);
  for (const api::Problem& problem : problems) text += indented_lines(text_of(problem));
  return text;
}

std::string outcome_text(const api::SetOutcome& outcome) {
  const auto brief = [](const api::AnyValue& value) {
    constexpr std::size_t kLongest = 300;
    if (is_number(value.json)) return format_readable(parse_number(value.json), Digits::Full);
    return value.empty() ? "(none)" : shortened(value.json, kLongest);
  };
  std::string text;
  for (const auto& [name, old_value, new_value] : outcome.changes)
    text += report_line("{}: {} -> {}", name, brief(old_value), brief(new_value));
  text += problems_text("This adds:", outcome.new_findings);
  if (!outcome.newly_false.empty()) text += "\nThis makes false:\n";
  for (const auto& [name, answer, message, record, preset] : outcome.newly_false)
    text += report_line("  {}{}{}{}{}", name, record.empty() ? "" : ", for ", record, answer.empty() ? "" : ", under ",
                        answer) +
            indented_lines(message, "    ");
  return text;
}

std::string outcome_text(const api::RenameOutcome& outcome) {
  std::string text = report_line("{} -> {}: {}", outcome.old_name, outcome.new_name, count_of(outcome.edits, "edit"));
  for (const auto& [from, to] : outcome.moved) text += report_line("{} -> {}", from, to);
  return outcome.left.empty() ? text : text + "\nLeft in free text:\n" + excerpts_text(outcome.left);
}

std::string outcome_text(const api::FixOutcome& outcome) {
  return (outcome.fixes.empty() ? "" : "Safe fixes:\n" + excerpts_text(outcome.fixes)) +
         problems_text("What remains:", outcome.remaining);
}

class EditingCommand : public Command {
 protected:
  template <typename Outcome>
  int deliver(CommandContext& context, const PackageFolder& folder, Result<Outcome> outcome) const {
    if (!outcome) return context.refuse(outcome.error(), wants_json());
    or_usage_error(carry_out(context.files(), folder, *outcome, is_dry_run()));
    const std::string files = count_of(outcome->files.size(), "file");
    std::string ending =
        is_dry_run() ? fmt::format("This is a dry run. It would change {}.", files) : fmt::format("Changed {}.", files);
    if (outcome->files.empty()) ending = "There is nothing to change.";
    const std::string text = wants_json() ? "" : outcome_text(*outcome);
    context.print(wants_json() ? indented_json(wire::write(*outcome))
                               : text + (text.empty() ? "" : "\n") + ending + '\n');
    return kExitSuccess;
  }
};

class SetCommand final : public EditingCommand {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "NAME=VALUE",
             .target = &arguments_,
             .help = "Or LIST+=ENTRY, or LIST-=ENTRY. The package's folder may come last",
             .is_required = true},
            answer_parameter("Change the numbers that this option sets"),
            force_parameter("Write even what adds an error"),
            dry_run_parameter(),
            json_parameter()};
  }

  int run(CommandContext& context) override {
    std::string folder = ".";
    if (arguments_.size() > 1 && (!contains(arguments_.back(), "=") || context.root_of(arguments_.back()))) {
      folder = std::move(arguments_.back());
      arguments_.pop_back();
    }
    SetRequest request{{}, typed_answers(), is_forced()};
    for (auto& [name, text] : split_assignments(arguments_, "NAME=VALUE")) {
      ValueEdit& edit = request.edits.emplace_back(ValueEdit{std::move(name), std::move(text)});
      if (!edit.name.ends_with('+') && !edit.name.ends_with('-')) continue;
      edit.kind = edit.name.ends_with('+') ? ValueEdit::Kind::Add : ValueEdit::Kind::Remove;
      edit.name.pop_back();
    }
    PackageFolder& loaded = context.require_design(folder);
    return deliver(context, loaded, plan_set(loaded.package(), request));
  }

 private:
  std::vector<std::string> arguments_;
};

class RenameCommand final : public EditingCommand {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "OLD", .target = &old_name_, .help = "The name", .is_required = true},
            {.name = "NEW", .target = &new_name_, .help = "The new name, or its last part", .is_required = true},
            folder_parameter(),
            {"--free-text", &renames_free_text_, "Also rename it in the free text of records and tests"},
            dry_run_parameter(),
            json_parameter()};
  }

  int run(CommandContext& context) override {
    PackageFolder& folder = context.require_design(folder_path());
    return deliver(context, folder, plan_rename(folder.package(), old_name_, new_name_, renames_free_text_));
  }

 private:
  std::string old_name_;
  std::string new_name_;
  bool renames_free_text_ = false;
};

class FixCommand final : public EditingCommand {
 public:
  std::vector<Parameter> parameters() override { return {folder_parameter(), dry_run_parameter(), json_parameter()}; }

  int run(CommandContext& context) override {
    PackageFolder& folder = context.require_design(folder_path());
    api::FixOutcome outcome = plan_fix(folder.package());
    const bool has_errors = std::ranges::count(outcome.remaining, "error", &api::Problem::severity) > 0;
    deliver(context, folder, Result<api::FixOutcome>(std::move(outcome)));
    return has_errors ? kExitFailure : kExitSuccess;
  }
};

}  // namespace

std::unique_ptr<Command> set_command() { return std::make_unique<SetCommand>(); }
std::unique_ptr<Command> rename_command() { return std::make_unique<RenameCommand>(); }
std::unique_ptr<Command> fix_command() { return std::make_unique<FixCommand>(); }

}  // namespace opengdd
