// Scripts that make a shell complete the commands, their options and the options' choices. Any other word is a path.

#include "core/text/strings.hpp"
#include "server/cli/command.hpp"

namespace opengdd {
namespace {

struct CompletedOption : Parameter {
  /// "-o" and "--output".
  std::vector<std::string_view> spellings() const { return split(name, ','); }
  bool takes_value() const { return !std::holds_alternative<bool*>(target); }
};

struct CompletedCommand {
  std::string name;
  std::string summary;
  std::vector<CompletedOption> options;
  /// For its argument.
  std::vector<std::string> choices;

  std::vector<std::string_view> spellings() const {
    std::vector<std::string_view> all;
    for (const CompletedOption& option : options) std::ranges::copy(option.spellings(), std::back_inserter(all));
    return all;
  }
};

using CompletedCommands = std::vector<CompletedCommand>;

CompletedCommands commands_to_complete() {
  CompletedCommands commands;
  for (const auto& [job, name, make, summary] : kCommands) {
    const std::unique_ptr<Command> command = make();
    CompletedCommand& completed = commands.emplace_back(CompletedCommand{name, summary});
    for (const Parameter& parameter : command->parameters()) {
      if (parameter.name.starts_with('-')) {
        completed.options.push_back({parameter});
      } else if (!parameter.choices.empty()) {
        completed.choices = parameter.choices;
      }
    }
    completed.options.push_back({{.name = "--help", .help = "Print the help"}});
  }
  return commands;
}

/// `escape` stands for a quotation mark inside the quotes.
std::string single_quoted(std::string_view text, std::string_view escape) {
  return '\'' + join(split(text, '\''), escape) + '\'';
}

std::string bash_script(const CompletedCommands& commands) {
  std::vector<std::string_view> names;
  std::string cases;
  for (const CompletedCommand& command : commands) {
    names.emplace_back(command.name);
    for (const CompletedOption& option : command.options) {
      if (!option.choices.empty())
        cases += fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, option.spellings().back(),
                             join(option.choices, " "));
    }
    cases += fmt::format("    '{} '*' -'*) words='{}' ;;\n", command.name, join(command.spellings(), " "));
    if (!command.choices.empty())
      cases += fmt::format("    '{} '*) words='{}' ;;\n", command.name, join(command.choices, " "));
  }
  return fmt::format(R"sh(_opengdd_lsp() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $word" in
{}  esac
  ((COMP_CWORD > 1)) || words='{} --help --version'
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _opengdd_lsp opengdd-lsp
)sh",
                     cases, join(names, " "));
}

std::string zsh_script(const CompletedCommands& commands) {
  const auto quoted = [](std::string_view text) { return single_quoted(text, R"('\'')"); };
  std::string names;
  std::string cases;
  for (const CompletedCommand& command : commands) {
    names += fmt::format("    {}\n", quoted(command.name + ':' + command.summary));
    cases += fmt::format("    {}) _arguments \\\n", command.name);
    for (const CompletedOption& option : command.options) {
      std::string value =
          option.choices.empty() ? ":value:_files" : fmt::format(":value:({})", join(option.choices, " "));
      const std::string help = join(split(option.help, ']'), "\\]");
      for (const std::string_view spelling : option.spellings())
        cases += fmt::format("      {} \\\n",
                             quoted(fmt::format("*{}[{}]{}", spelling, help, option.takes_value() ? value : "")));
    }
    cases += fmt::format("      '*:argument:{}' ;;\n",
                         command.choices.empty() ? "_files" : '(' + join(command.choices, " ") + ')');
  }
  return fmt::format(R"sh(#compdef opengdd-lsp
_opengdd-lsp() {{
  local -a subcommands=(
{}  )
  if ((CURRENT == 2)); then
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _opengdd-lsp ]]; then _opengdd-lsp "$@"; else compdef _opengdd-lsp opengdd-lsp; fi
)sh",
                     names, cases);
}

std::string fish_script(const CompletedCommands& commands) {
  std::string script;
  for (const CompletedCommand& command : commands) {
    script += fmt::format("complete -c opengdd-lsp -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                          single_quoted(command.summary, "\\'"));
    const std::string start = fmt::format("complete -c opengdd-lsp -n '__fish_seen_subcommand_from {}'", command.name);
    for (const CompletedOption& option : command.options) {
      script += start;
      for (const std::string_view spelling : option.spellings())
        script += fmt::format(" -{} {}", spelling.starts_with("--") ? 'l' : 's',
                              spelling.substr(spelling.find_first_not_of('-')));
      if (option.takes_value())
        script += option.choices.empty() ? " -r" : fmt::format(" -x -a '{}'", join(option.choices, " "));
      script += fmt::format(" -d {}\n", single_quoted(option.help, "\\'"));
    }
    if (!command.choices.empty()) script += fmt::format("{} -f -a '{}'\n", start, join(command.choices, " "));
  }
  return script;
}

std::string powershell_script(const CompletedCommands& commands) {
  std::vector<std::string_view> names;
  std::string table;
  const auto add = [&](const std::string& context, const auto& words) {
    if (!words.empty()) table += fmt::format("    '{}' = '{}'\n", context, join(words, " "));
  };
  for (const CompletedCommand& command : commands) {
    names.emplace_back(command.name);
    add(command.name + " -", command.spellings());
    add(command.name + ' ' + command.name, command.choices);
    for (const CompletedOption& option : command.options)
      add(fmt::format("{} {}", command.name, option.spellings().back()), option.choices);
  }
  add("", names);
  return fmt::format(R"ps(Register-ArgumentCompleter -Native -CommandName opengdd-lsp, opengdd-lsp.exe -ScriptBlock {{
  param($word, $line, $cursor)
  $words = @{{
{}  }}
  $before = @($line.CommandElements | Where-Object {{ $_.Extent.EndOffset -lt $cursor }} | ForEach-Object {{ "$_" }})
  $context = if ($before.Count -lt 2) {{ '' }} elseif ($word -like '-*') {{ "$($before[1]) -" }} else {{ "$($before[1]) $($before[-1])" }}
  -split $words[$context] | Where-Object {{ $_.StartsWith($word) }}
}}
)ps",
                     table);
}

class CompletionCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{.name = "SHELL",
             .target = &shell_,
             .help = "The shell",
             .choices = {kShells.begin(), kShells.end()},
             .is_required = true}};
  }

  int run(CommandContext& context) override {
    constexpr std::array kWriters{bash_script, zsh_script, fish_script, powershell_script};
    context.print(kWriters.at(*index_among(shell_, kShells))(commands_to_complete()));
    return kExitSuccess;
  }

 private:
  static constexpr std::array kShells{"bash", "zsh", "fish", "powershell"};

  std::string shell_;
};

}  // namespace

std::unique_ptr<Command> completion_command() { return std::make_unique<CompletionCommand>(); }

}  // namespace opengdd
