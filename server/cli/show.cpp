#include "server/operations/show.hpp"
#include "core/text/aligned_text.hpp"
#include "core/text/numbers.hpp"
#include "protocol/wire/json.hpp"
#include "server/cli/command.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

std::string readable_value(const api::AnyValue& value) {
  const Datum datum = Datum::parse(value.json).value_or(Datum());
  if (datum.value().is_number()) return format_readable(datum.value().number(), Digits::Full);
  return datum.value().is_text() ? datum.value().text() : datum.as_json(readable_json());
}

std::string facts_text(const api::Shown& shown) {
  std::string text;
  if (!shown.origin.empty())
    text += report_line("  From: {}{}{}", shown.origin, shown.source.empty() ? "" : ", by ", shown.source);
  if (shown.written) text += report_line("  Written: {}", format_readable(shown.written->number, Digits::Full));
  if (shown.range)
    text += report_line("  Range: {}", describe_range({shown.range->first.number, shown.range->second.number}));
  if (!shown.formula.empty()) text += report_line("  Formula: {}", shown.formula);
  return shown.problem.empty() ? text : text + indented_lines(shown.problem);
}

std::string shown_text(const api::Shown& shown) {
  const std::string value = shown.value.empty() ? "" : readable_value(shown.value);
  const bool is_brief = !value.empty() && !contains(value, "\n");
  std::string text = report_line("{}{}{} ({}{})", shown.name, is_brief ? " = " : "", is_brief ? value : "", shown.kind,
                                 shown.line ? fmt::format(", {}:{}", shown.file, *shown.line) : "");
  text += facts_text(shown);
  if (!value.empty() && !is_brief) text += '\n' + indented_lines(value);
  if (!shown.description.empty()) text += '\n' + indented_lines(shown.description);
  std::vector<std::vector<std::string>> rows;
  rows.reserve(shown.names.size());
  for (const api::ListedName& each : shown.names)
    rows.push_back({std::string(each.kind), one_line(each.name), one_line(each.brief)});
  if (!rows.empty()) text += '\n';
  for (const AlignedLine& line : align_columns(rows)) text += "  " + line.text + '\n';
  return shown.uses.empty() ? text : text + "\nUses\n" + excerpts_text(shown.uses);
}

class ShowCommand final : public Command {
 public:
  std::string name() const override { return "show"; }
  std::string summary() const override { return "Say what a name is and where it is used, or outline the package"; }
  std::vector<Parameter> parameters() override {
    return {{"NAME", &name_, "A key, a record, a rule or any other name"},
            folder_parameter(folder_),
            answer_parameter(answers_),
            {"--json", &wants_json_, "Print JSON"}};
  }

  int run(CommandContext& context) override {
    const bool names_folder = name_ && !folder_ && context.root_of(*name_) &&
                              (*name_ == "." || context.files().status_of(join_path(*name_, "manifest.json")));
    if (names_folder) std::swap(name_, folder_);
    const Design design(context.require_design(folder_.value_or(".")).package());
    const auto shown = show(design, name_.value_or(""), split_assignments(answers_));
    if (!shown) return context.refuse(shown.error(), wants_json_);
    context.print(wants_json_ ? indented_json(wire::write(*shown)) : shown_text(*shown));
    return kExitSuccess;
  }

 private:
  std::optional<std::string> name_;
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<ShowCommand>(); }

}  // namespace opengdd
