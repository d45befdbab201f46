"""The examples of docs/formulas.md, run on the package that it names."""

import re
import shlex
import shutil

from tests.harness.package_case import PROJECT, PackageCase

PAGE = (PROJECT / "docs/formulas.md").read_text(encoding="utf-8")


def fences(language):
    found = re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    assert found
    return found


class FormulaDocsTest(PackageCase):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root)
        shutil.copytree(PROJECT / "examples/emberdeep", self.root)
        chapter = "".join(f"\n```formulas\n{text}```\n" for text in fences("formulas"))
        self.write("07-questions.md", "# Questions\n" + chapter)

    def test_the_fences_have_no_fault_and_their_checks_hold(self):
        self.assertEqual(self.report()["advice"], [])
        self.assertEqual(self.cli("balance").returncode, 0)

    def test_the_columns_are_the_examples_own(self):
        schema = (self.root / "collections/levels/_collection.json").read_text(encoding="utf-8")
        for line in fences("json")[0].splitlines():
            self.assertIn(line.rstrip(","), schema)

    def test_each_command_prints_what_the_page_shows(self):
        for session in fences("console"):
            for example in session.split("$ opengdd-lsp ")[1:]:
                command, _, shown = example.partition("\n")
                with self.subTest(command):
                    self.assertEqual(self.cli(*shlex.split(command)).stdout, shown)

    def test_each_habit_has_a_formula_with_a_result(self):
        habits = PAGE.split("## From a spreadsheet")[1].split("## ")[0]
        formulas = re.findall(r"\| `([^`]+)` \|$", habits, re.MULTILINE)
        self.assertGreater(len(formulas), 5)
        for formula in formulas:
            with self.subTest(formula):
                done = self.cli("eval", formula)
                self.assertEqual((done.returncode, done.stderr), (0, ""))
