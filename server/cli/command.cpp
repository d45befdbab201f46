#include "server/cli/command.hpp"

#include "core/model/datum.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void CommandContext::print(std::string_view text) const {
  if (!terminal().write(text)) throw UsageError("cannot write the output: the disk is full, or its reader has gone.");
}

void CommandContext::print_error(const Explanation& explanation) const {
  terminal().write_error("opengdd-lsp: " + explanation.text() + '\n');
}

void CommandContext::print_notes(const std::vector<std::string>& notes) const {
  for (const std::string& note : notes) print_error("note: " + note);
}

int CommandContext::refuse(const Failure& failure, bool wants_json) const {
  Explanation explanation{std::string(before(failure.reason, '\n'))};
  for (const std::string_view line : split(after(failure.reason, '\n'), '\n')) {
    if (!line.empty()) explanation.lines.emplace_back(trim(line));
  }
  print_error(explanation);
  if (wants_json) print(Datum::group({{"error", failure.reason}}).as_json_file());
  return kExitFailure;
}

std::string excerpts_text(const std::vector<Excerpt>& excerpts) {
  std::string text;
  for (const Excerpt& each : excerpts) text += report_line("  {}:{}: {}", each.file, each.line, each.text);
  return text;
}

std::string indented_lines(std::string_view text, std::string_view indent) {
  std::string lines;
  for (const std::string_view line : split(text, '\n'))
    lines += trim(line).empty() ? "\n" : report_line("{}{}", indent, line);
  return lines;
}

TypedPairs split_assignments(const std::vector<std::string>& arguments, std::string_view usage) {
  TypedPairs pairs;
  for (const std::string& argument : arguments) {
    if (!contains(argument, "=")) throw UsageError(fmt::format("`{}` has no `=`. Write {}.", argument, usage));
    pairs.emplace_back(before(argument, '='), after(argument, '='));
  }
  return pairs;
}

}  // namespace opengdd
