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
  std::vector<Parameter> parameters() override {
    return {{"NAME", &name_, "A key, a record, a rule or any other name"},
            folder_parameter(),
            answer_parameter(),
            json_parameter()};
  }

  int run(CommandContext& context) override {
    const bool names_folder = name_ && !has_folder() && context.root_of(*name_) &&
                              (*name_ == "." || context.files().status_of(join_path(*name_, "manifest.json")));
    const Design design(context.require_design(names_folder ? *name_ : folder_path()).package());
    const auto shown = show(design, names_folder ? "" : name_.value_or(""), typed_answers());
    if (!shown) return context.refuse(shown.error(), wants_json());
    context.print(wants_json() ? indented_json(wire::write(*shown)) : shown_text(*shown));
    return kExitSuccess;
  }

 private:
  std::optional<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> show_command() { return std::make_unique<ShowCommand>(); }

}  // namespace opengdd
