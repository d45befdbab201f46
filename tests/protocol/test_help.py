"""The help, the manuals and the shells' completion each cover every command."""

import re
import shutil
import subprocess

from tests.harness.package_case import PROJECT, PackageCase

# Each prints what the shell offers at the end of a line, which is its second argument.
OFFERS = {
    "bash": """source "$1"; read -ra COMP_WORDS <<<"$2"; [[ $2 != *' ' ]] || COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _opengdd_lsp; echo "${COMPREPLY[@]}"
    """,
    "fish": "source $argv[1]; complete --do-complete $argv[2] | cut -f1",
    "zsh": """zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "autoload compinit; compinit -uD; source $1; LISTMAX=999 COLUMNS=200 LINES=99"
        zpty -w shell 'comppostfuncs=(finish); finish() { compstate[insert]= compstate[list]="list force" }'
        zpty -w shell 'mark() { print END$?; exit }; zle -N mark; bindkey "^T" mark'
        zpty -wn shell "$2"$'\\t\\C-t'; zpty -r shell offers '*END<->*'; print -r -- ${offers##*bindkey}
    """,
    "powershell": """param($script, $line)
        . $script; (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText
    """,
}


class HelpTest(PackageCase):
    def commands(self):
        """With the options of each."""
        listing = self.cli("--help").stdout.split("\n\n", 2)[2]
        self.assertGreater(len(re.findall(r"^\w.*:$", listing, re.M)), 4, "they are grouped by job")
        names = re.findall(r"^  ([a-z-]+) ", listing, re.M)
        self.assertLessEqual({"validate", "show", "mcp"}, set(names))
        flags = {name: re.findall(r"^  (?:-\w,)?(--[a-z-]+)", self.cli(name, "--help").stdout, re.M) for name in names}
        return {name: set(each) - {"--help"} for name, each in flags.items()}

    def test_the_manuals_have_every_command_and_option(self):
        manual = (PROJECT / "docs/opengdd-lsp.1").read_text().replace("\\-", "-")
        synopsis = manual.split(".SH DESCRIPTION")[0]
        sections = {text.split("\n")[0]: text for text in manual.split("\n.SS ")[1:]}
        writing = manual.split(".SH WRITING FILES")[1].split(".SH")[0]
        table = (PROJECT / "docs/command-line.md").read_text().split("\n## ")[0]
        for name, options in self.commands().items():
            with self.subTest(name):
                self.assertIn(name, re.findall(r'.SY "opengdd-lsp ([a-z-]+)', synopsis))
                self.assertIn(name, re.findall(r"`(?:opengdd-lsp )?([a-z-]+)[ `]", table))
                self.assertEqual(options - set(re.findall(r"--[a-z-]+", sections[name] + writing)), set())

    def offers(self, shell, line):
        script, driver = self.scratch / "completion.ps1", self.scratch / "driver.ps1"
        script.write_text(self.cli("completion", shell).stdout)
        driver.write_text(OFFERS[shell])
        program = ["pwsh", "-NoProfile", "-File"] if shell == "powershell" else [shell]
        if not shutil.which(program[0]):
            self.skipTest(f"{program[0]} is not installed")
        done = subprocess.run(
            [*program, driver, script, f"opengdd-lsp {line}"], capture_output=True, text=True, timeout=60
        )
        self.assertEqual(done.stderr, "")
        return set(re.findall(r"[\w-]+", re.sub(r"\x1b\[[\d;?]*\w", " ", done.stdout)))

    def test_each_shell_completes_commands_options_and_choices(self):
        commands = self.commands()
        for shell in OFFERS:
            with self.subTest(shell):
                script = self.cli("completion", shell).stdout
                for option in set().union(*commands.values()):
                    self.assertIn(option.lstrip("-"), script)
                self.assertLessEqual(set(commands), self.offers(shell, ""))
                self.assertLessEqual(commands["set"], self.offers(shell, "set a=1 --"))
                self.assertLessEqual({"lua", "csharp"}, self.offers(shell, "export --format "))
