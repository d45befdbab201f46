"""`opengdd-lsp diff`, as a reviewer runs it."""

import json
import os
import shutil
import subprocess
import unittest

from tests.harness.package_case import FILES, MECHANICS, SERVER, TUNING, PackageCase


class DiffTest(PackageCase):
    def setUp(self):
        super().setUp()
        self.new = self.package("new")

    def test_a_reformatted_package_is_the_same(self):
        self.write(TUNING, json.dumps(json.loads(FILES[TUNING]), sort_keys=True), self.new)
        self.write(MECHANICS, FILES[MECHANICS].replace("\n", "\r\n"), self.new)
        self.assertEqual(self.cli("diff", ".", "../new").returncode, 0)
        self.assertEqual(json.loads(self.cli("diff", "--json", ".", "../new").stdout), {"differences": []})

    def test_a_change_is_reported_with_its_citations(self):
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 2'), self.new)
        result = self.cli("diff", ".", "../new")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Numbers\n  changed gap.width: 1 -> 2\n      02-mechanics.md:5: A dash moves", result.stdout)
        self.assertIn("newly false covers-the-gap", result.stdout)

        number, rule = json.loads(self.cli("diff", "--json", ".", "../new").stdout)["differences"]
        self.assertEqual([citation["line"] for citation in number.pop("citations")], [5])
        place = {"name": "gap.width", "file": TUNING, "line": 6}
        self.assertEqual(number, {"subject": "number", "change": "changed", **place, "old": "1", "new": "2"})
        self.assertEqual((rule["subject"], rule["change"], rule["old"]), ("rule", "newly false", None))

    def test_bad_input_exits_2_and_names_the_cause(self):
        self.write(TUNING, '{"values": {,}}', self.new)
        (self.scratch / "empty").mkdir()
        for folder, cause in (("../gone", "not a folder"), ("../empty", "no tuning.json"), ("../new", "tuning.json:1")):
            result = self.cli("diff", ".", folder)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
        self.assertEqual(self.cli("diff", ".").returncode, 2)
        self.assertIn("not a folder", json.loads(self.cli("diff", "--json", "../gone", ".").stdout)["error"])

    def test_files_that_were_not_compared_are_named_last(self):
        self.write(MECHANICS, FILES[MECHANICS].replace("moves", "flings"), self.new)
        self.write("art/fox.svg", "<svg/>\n")
        self.write("art/fox.svg", "<svg></svg>\n", self.new)
        self.write("art/credits.txt", "Ours\n")
        self.write("art/credits.txt", "Ours\r\n", self.new)
        result = self.cli("diff", ".", "../new")
        self.assertEqual(result.returncode, 0)
        self.assertTrue(result.stdout.endswith(f":\n  {MECHANICS}\n  art/fox.svg\n"), result.stdout)
        report = json.loads(self.cli("diff", "--all", "--json", ".", "../new").stdout)
        self.assertEqual([each["subject"] for each in report["differences"]], ["wording"])
        self.assertEqual(report["not_compared"], ["art/fox.svg"])

    def test_markdown_keeps_a_packages_text_in_code_spans(self):
        self.write(MECHANICS, FILES[MECHANICS] + "\nAsk @team ``now`` <b>[x](y)</b> #1\n", self.new)
        result = self.cli("diff", "--format", "markdown", ".", "../new")
        self.assertEqual(result.returncode, 1)
        self.assertIn("\n  - now ``` Ask @team ``now`` <b>[x](y)</b> #1 ```\n", result.stdout)

    def test_markdown_fits_in_a_comment(self):
        self.write(MECHANICS, FILES[MECHANICS] + "".join(f"\nSentence {n} is new.\n" for n in range(3000)), self.new)
        comment = self.cli("diff", "--format", "markdown", ".", "../new").stdout
        self.assertLess(len(comment), 65536)
        self.assertRegex(comment, r"(?s)3000 differences.*And \d+ more")


@unittest.skipUnless(shutil.which("git"), "needs git")
class RevisionTest(PackageCase):
    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=self.scratch, check=True, capture_output=True)

    def commit(self):
        self.git("init")
        self.git("add", ".")
        self.git("commit", "-m", "Design")

    def repository(self):
        return {path: path.read_bytes() for path in (self.scratch / ".git").rglob("*") if path.is_file()}

    def test_a_package_is_compared_with_its_revision_and_the_repository_is_left_alone(self):
        self.root = self.package("Füchse $HOME; x")
        for number in range(450):
            self.write(f"collections/foes/foe-{number}.json", json.dumps({"health": number}))
        self.write("art/fox.png", "\0picture")
        if os.name == "posix":
            self.write("notes/late.md", "# Late\n")
            (self.root / "06-late.md").symlink_to("notes/late.md")
        self.commit()
        committed = self.repository()
        self.assertEqual(self.cli("diff", "--since", "HEAD").stdout, "No difference in the design.\n")

        self.write("art/fox.png", "\0drawing")
        (self.root / "collections/foes/foe-7.json").rename(self.root / "collections/foes/bat.json")
        report = json.loads(self.cli("diff", "--json", "--since", "HEAD", str(self.root)).stdout)
        [rename] = report["differences"]
        self.assertEqual((rename["change"], rename["old"]), ("renamed", "collections.foes.foe-7"))
        self.assertEqual((rename["file"], report["not_compared"]), ("collections/foes/bat.json", ["art/fox.png"]))
        self.assertEqual(self.repository(), committed)

    def test_the_repository_that_a_hook_is_given_is_followed(self):
        self.commit()
        command = [*SERVER, "diff", "--since", "HEAD", self.root.name]
        for git_dir in (".git", str(self.scratch / ".git")):
            variables = os.environ | {"GIT_DIR": git_dir}
            done = subprocess.run(command, cwd=self.scratch, env=variables, capture_output=True, text=True, check=False)
            self.assertEqual(done.stdout, "No difference in the design.\n", done.stderr)

    def test_a_revision_that_cannot_be_had_exits_2_and_names_the_cause(self):
        self.commit()
        self.package("later")
        for arguments, cause in (
            (["--since", "nowhere"], "no revision `nowhere`"),
            (["--since", "@{upstream}"], "no revision `@{upstream}`"),
            (["--since=--all"], "no revision `--all`"),
            (["--since", "HEAD", "../later"], "has no files in"),
            (["--since", "HEAD", ".", "."], "at most one"),
        ):
            result = self.cli("diff", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)
