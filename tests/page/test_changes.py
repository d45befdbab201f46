"""`render --since`, and the workflow of docs/sharing.md."""

import os
import re
import shlex
import subprocess
import textwrap

from tests.harness.package_case import FILES, MECHANICS, PROJECT, SERVER, TUNING
from tests.page.browser_case import BrowserCase


class Changes(BrowserCase):
    def setUp(self):
        super().setUp()
        self.root = self.package("design")
        self.write("collections/foes/bat.json", {"name": "Bat", "health": 3, "sound": "squeak"})
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
            subprocess.run(["git", *identity, *command], cwd=self.scratch, check=True, capture_output=True)

    def test_what_changed_is_listed_and_marked_and_nothing_else(self):
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 1.5').replace(">= dash.d", "> dash.d"))
        self.write(MECHANICS, "<!--\n\n-->\n" + FILES[MECHANICS].replace("landing stuns", "landing dazes"))
        self.write("collections/foes/bat.json", {"name": "Bat", "health": 3, "sound": "shriek"})
        self.write("collections/foes/rat.json", {"name": "Rat"})
        self.render("--since", "HEAD")
        self.assertIn("Changed gap.width 1 → 1.5", self.text(".changes"))
        self.assertIn("Changed A landing stuns dazes for 0.35 seconds.", self.text(".changes"))
        marked = {text.partition(" Holds")[0] for text in self.texts(".changed")}
        self.assertEqual(marked, {"1.5", "A landing dazes for 0.35 seconds.", "shriek", "Rat", "One at a time"})
        self.assertEqual(len(self.texts(".changes dt a")), 5)
        self.point_at("p .changed")
        self.assertIn("Changed 1 → 1.5", self.text(".card"))

    def test_a_rename_is_one_change(self):
        for name in FILES:
            self.write(name, FILES[name].replace("dash.speed", "dash.pace"))
        self.write(
            MECHANICS, (self.root / MECHANICS).read_text().replace("`dash.pace` and `not", "`dash.speed` and `not")
        )
        self.render("--since", "HEAD")
        self.assertEqual(self.texts(".changes"), ["Renamed dash.speed → dash.pace"])

    def test_it_says_when_nothing_changed_and_when_it_cannot_tell(self):
        self.render("--since", "HEAD")
        self.assertIn("Changes since HEAD Nothing has changed.", self.text())
        self.write(TUNING, "{")
        self.assertIn("No change is marked", self.render("--since", "HEAD"))
        self.assertRegex(self.text("#changes + p"), "^No change is marked, .*tuning.json")
        self.assertEqual(self.cli("render", "--since", "no-such-branch", "-o", "page.html").returncode, 2)
        self.assertFalse((self.root / "page.html").exists())

    def test_the_documented_workflow_writes_the_page_and_the_review(self):
        manual = (PROJECT / "docs/sharing.md").read_text()
        step = textwrap.dedent(re.search(r"the review\n +run: \|\n(.*?)\n +- id", manual, re.DOTALL)[1])
        script = f'opengdd-lsp() {{ command {shlex.join(SERVER)} "$@"; }}\n{step}'
        self.say("A fall ends the run.")
        for base in ("", "HEAD"):
            subprocess.run(["bash", "-e", "-c", script], cwd=self.scratch, env={**os.environ, "BASE": base}, check=True)
            self.assertEqual('"since":' in (self.scratch / "site/index.html").read_text(), bool(base))
        self.assertIn("A fall ends the run.", (self.scratch / "review.md").read_text())
