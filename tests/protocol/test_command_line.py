"""`validate` with its reports and exit codes, and `init`."""

import contextlib
import json
import os
import pty
import subprocess

from tests.harness.package_case import DANGLING, FILES, MECHANICS, SERVER, TUNING, PackageCase

ADDED_LINE = FILES[MECHANICS].count("\n") + 2


class Validate(PackageCase):
    def test_a_valid_package_passes(self):
        run = self.cli("validate")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertIn(f"Package: hop ({self.root})\nResult: PASS — 0 error(s), 0 warning(s)", run.stdout)

    def test_a_warning_does_not_fail(self):
        self.write(TUNING, FILES[TUNING].replace("dash.cooldown >= dash.duration", "bar.refill > 5"))
        run = self.cli("validate")
        self.assertEqual(run.returncode, 0)
        self.assertIn("Result: PASS WITH WARNINGS — 0 error(s), 1 warning(s)", run.stdout)

    def test_the_text_report_names_code_file_and_line(self):
        self.say("It costs `no.key`.")
        run = self.cli("validate", ".")
        self.assertEqual(run.returncode, 1)
        self.assertIn(f"ERROR [{DANGLING}] {MECHANICS}:{ADDED_LINE} — `no.key`", run.stdout)
        self.assertNotIn("\x1b", run.stdout)

    def test_a_terminal_gets_colour_and_carets_but_no_escape_from_the_package(self):
        self.say("It costs `no.key`. \x1b[2J")
        screen, output = pty.openpty()
        with os.fdopen(screen, "rb", 0) as terminal:
            environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
            subprocess.run([*SERVER, "validate"], cwd=self.root, stdout=output, env=environment, timeout=120)
            os.close(output)
            shown = b""
            with contextlib.suppress(OSError):
                while chunk := terminal.read(4096):
                    shown += chunk
        self.assertIn(b"| It costs `no.key`.  [2J\r\n       |           \x1b[1m^^^^^^\x1b[0m", shown)

    def test_the_json_report(self):
        self.say("It costs `no.key`.")
        report = self.report()
        self.assertEqual(report["package"], {"id": "hop", "path": str(self.root)})
        self.assertEqual((report["valid"], report["verdict"], report["summary"]["errors"]), (False, "FAIL", 1))
        [item] = report["findings"]
        self.assertEqual(
            [item[k] for k in ("severity", "code", "file", "line")], ["error", DANGLING, MECHANICS, ADDED_LINE]
        )

    def test_the_github_report_is_escaped(self):
        root = self.package("a,b 100%")
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 9'), root)
        run = subprocess.run(
            [*SERVER, "validate", "--format", "github", root.name], cwd=self.scratch, capture_output=True, text=True
        )
        self.assertEqual(run.returncode, 1)
        [error] = [line for line in run.stdout.splitlines() if not line.startswith("::notice ")]
        self.assertRegex(error, r"^::error file=a%2Cb 100%25/tuning.json,line=18,col=\d+,endColumn=\d+,title=TUNING_")
        self.assertEqual(error.count("%0A"), 2)

    def test_a_missing_folder_fails(self):
        self.assert_refused(self.report("nowhere"), ".", "is not a folder")

    def test_misuse_exits_2_and_says_why(self):
        for arguments in (["--colour"], ["validate", "--colour"], ["validate", "--format", "xml"], ["init"]):
            with self.subTest(arguments):
                run = self.cli(*arguments)
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn("--help", run.stderr)
        self.assertIn("--colour", json.loads(self.cli("validate", "--json", "--colour").stdout)["error"])

    def test_help_and_version(self):
        self.assertIn("validate", self.cli("--help").stdout)
        self.assertRegex(self.cli("--version").stdout, r"^opengdd-lsp \d+\.\d+\.\d+\n$")


class Init(PackageCase):
    def test_a_new_package_passes_whatever_its_folder_is_called(self):
        for folder in ("../new-game", "../deep/er/My Game 2", '../é "漢" --', "../_"):
            with self.subTest(folder):
                self.assertEqual(self.cli("init", folder).returncode, 0)
                self.assertEqual(len(list((self.root / folder).iterdir())), 5)
                self.assertEqual(self.report(folder)["verdict"], "PASS")

    def test_nothing_is_overwritten(self):
        self.write("mine/05-build-plan.md", "Mine.")
        run = self.cli("init", "mine")
        self.assertEqual(run.returncode, 2)
        self.assertIn("05-build-plan.md already exists", run.stderr)
        self.assertEqual([path.read_text() for path in (self.root / "mine").iterdir()], ["Mine."])
