"""The answers were worked out by a separate script, from Emberdeep's inputs alone."""

import json
import shutil
from pathlib import Path

from tests.harness.package_case import TUNING, PackageCase

EMBERDEEP = Path(__file__).resolve().parents[2] / "examples/emberdeep"
HARD = ("--answer", "difficulty=hard")


class AskingEmberdeep(PackageCase):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root)
        shutil.copytree(EMBERDEEP, self.root)

    def ask(self, text, *options):
        return json.loads(self.cli("eval", "--json", *options, "--", text).stdout)

    def test_it_answers_under_any_preset(self):
        self.assertAlmostEqual(self.ask("pace.run_swings")["value"], 131.472405680223)
        self.assertAlmostEqual(self.ask("pace.run_swings", *HARD)["value"], 163.75946935899398)
        self.assertAlmostEqual(
            self.ask("chance(sum(n in 1 to 2, first_swing) >= collections.enemies.cellar-rat.hp)")["value"], 0.6071625
        )
        self.assertIs(self.ask("gold_by(3) > 914", *HARD)["value"], False)
        self.assertEqual(self.ask("roll(2, 2)")["outcomes"], [[2, 0.25], [3, 0.5], [4, 0.25]])
        self.assertEqual(self.cli("eval", "first(collections.enemies by -hp)").stdout, "ember-king\n")

    def test_views(self):
        self.assertEqual(self.ask("table n in 1 to 5: level_after(n)")["cells"], [[4], [6], [9], [13], [18]])
        grid = self.ask("table w in collections.weapons, e in collections.enemies: ceil(swings(w, e))")
        self.assertEqual(grid["cells"][grid["rows"].index("rusty-knife")][grid["columns"].index("ember-king")], 26)
        done = self.cli("eval", "--json", "table n in 0 to 1: 1 / n")
        self.assertEqual((done.returncode, json.loads(done.stdout)["cells"]), (1, [[None], [1]]))

    def test_what_if(self):
        self.assertEqual(self.ask("collections.levels.level-03.xp_total", "--set", "xp.base=20")["value"], 76)
        first = self.ask("pace.run_swings", "--sensitivity")["sensitivity"][0]
        self.assertEqual((first["name"], round(first["change"], 6)), ("growth.hp", 0.248809))
        found = self.ask("gold_by(3) >= 1000", "--seek", "difficulty.gold")["value"]
        self.assertGreaterEqual(self.ask("gold_by(3)", "--set", f"difficulty.gold={found}")["value"], 1000)
        self.assertLess(self.ask("gold_by(3)", "--set", f"difficulty.gold={found - 0.001}")["value"], 1000)
        self.assertIn("Did you mean `xp.base`", self.cli("eval", "1", "--set", "xp.bsae=1").stderr)

    def test_a_fault_has_a_caret_under_its_place(self):
        done = self.cli("eval", "1 + xp.bsae")
        self.assertEqual(done.returncode, 1)
        self.assertIn("Did you mean `xp.base`?\n  1 + xp.bsae\n      ^^^^^^^\n", done.stderr)

    def test_an_editor_asks_and_gets_a_picture(self):
        client = self.start()
        answer = client.request(
            "opengdd/eval", {"textDocument": {"uri": client.uri(TUNING)}, "text": "plot n in 1 to 2: gold_by(n)"}
        )
        self.assertEqual(answer["rows"], [1, 2])
        self.assertIn("<svg", answer["svg"])
