"""`opengdd-lsp diff`, as a reviewer runs it."""

import json

from tests.harness.package_case import FILES, MECHANICS, TUNING, PackageCase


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
