"""A real job on Emberdeep, done through the MCP tools alone."""

import json
import shutil

from tests.harness.package_case import PROJECT, TUNING
from tests.protocol.test_mcp import McpCase

HARD = {"difficulty": "hard"}
RAT, CELLARS = "collections.enemies.cellar-rat", "collections.floors.the-cellars"


def names_in(items):
    return [item["name"] for item in items]


class JobTest(McpCase):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root)
        shutil.copytree(PROJECT / "examples/emberdeep", self.root)
        self.commit()
        self.client = self.serve()
        self.call = self.client.call

    def run_length(self, **answers):
        return self.call("show", name="pace.run_swings", answers=answers)["value"]

    def make_hard_a_fifth_longer(self):
        self.assertIn("difficulty.hard", names_in(self.call("search", query="hard")["names"]))
        goal = self.run_length(**HARD) * 1.2
        refusal = self.refusal(self.client, "set", values={"pace.run_swings": goal})
        self.assertIn("sum(e in collections.enemies", refusal)
        moving = self.call("eval", text="pace.run_swings", answers=HARD, sensitivity=True)["sensitivity"]
        (key,) = set(names_in(moving)) & set(self.call("show", name="difficulty.hard")["value"])

        # More health would slow the first kill, so that enemy gets weaker, and the others make up for it.
        weaker = {f"{RAT}.base_hp": 7}
        factor = self.call("eval", text=f"pace.run_swings >= {goal}", answers=HARD, seek=key, suppose=weaker)["value"]
        values = {f"difficulty.hard.{key}": factor, **weaker}
        self.assertIn("outside the range", self.refusal(self.client, "set", values=values))
        self.assertEqual(self.call("set", values={**values, f"ranges.{key}": [0.7, 1.6]})["newlyFalse"], [])
        self.assertAlmostEqual(self.run_length(**HARD) / goal, 1, delta=0.01)
        self.assertEqual(self.call("show", name=key)["value"], 1)

    def add_a_drop(self):
        (rat,) = self.call("table", name="enemies", where=["id=cellar-rat"], columns=["floor"])["rows"]
        drops = f"collections.floors.{rat['floor']}.weapon_drops"
        drop = {drops: {"item": "heart-of-the-forge", "weight": 1}}
        self.assertEqual(names_in(self.call("set", add=drop, dryRun=True)["newlyFalse"]), ["floors.weights-add-up"])
        done = self.call("set", add=drop, values={f"{drops}.miners-pick.weight": 39})
        self.assertEqual((names_in(done["changes"]), done["newlyFalse"]), ([drops, "pace.legendary_chance"], []))

    def rename_a_weapon(self):
        done = self.call("rename", old="collections.weapons.rusty-knife", new="notched-knife")
        self.assertEqual([each["text"] for each in done["left"]], ['"name": "Rusty Knife",'])
        self.call("set", values={f"{done['new']}.name": "Notched Knife"})
        self.assertEqual(self.call("search", query="rusty"), {"names": [], "lines": []})
        self.assertIn("notched-knife", self.call("show", name="first_swing")["formula"])

    def test_the_job(self):
        self.make_hard_a_fifth_longer()
        self.add_a_drop()
        self.rename_a_weapon()
        self.assertEqual(self.call("validate"), {"verdict": "PASS", "findings": [], "falseChecks": [], "advice": []})
        self.assertEqual(self.call("fix")["files"], [])
        differences = [each for page in self.client.pages("diff") for each in page["differences"]]
        self.assertIn("collections.weapons.notched-knife", [each["new"] for each in differences])
        for option in ("easy", "normal", "hard"):
            for command in ("balance", "export"):
                self.assertEqual(self.cli(command, "--answer", f"difficulty={option}").returncode, 0)

    def test_stored_results_follow_and_are_refreshed(self):
        done = self.call("set", values={f"{RAT}.base_xp": 12})
        self.assertIn({"name": f"{RAT}.xp", "old": 10, "new": 12}, done["changes"])
        for name, value in ((f"{RAT}.xp", 13), (f"{RAT}.xp", None), (f"{RAT}.hp", 5), (f"{RAT}.blow", 1)):
            self.assertIn("formula", self.refusal(self.client, "set", values={name: value}, force=True))
        fields = self.call("show", name=RAT)["value"]
        fields = {
            name: fields[name] for name in fields if name not in ("xp", "hp", "attack", "gold", "blow", "hits_to_die")
        }
        self.call("set", values={"collections.enemies.mouse": fields})
        self.assertEqual(json.loads((self.root / "collections/enemies/mouse.json").read_text())["xp"], 12)
        self.assertIn("mouse", self.call("show", name=f"{CELLARS}.enemies")["value"])

        self.write(TUNING, (self.root / TUNING).read_text().replace('"xp.base": 10', '"xp.base": 11'))
        self.assertIn("ADVICE_FORMULA_STALE", [each["code"] for each in self.call("validate")["advice"]])
        self.assertEqual(len(self.call("fix")["fixes"]), 19)
        self.assertNotIn("ADVICE_FORMULA_STALE", [each["code"] for each in self.call("validate")["advice"]])

    def test_checks_and_functions_are_shown(self):
        self.assertIs(self.call("show", name="quick-first-kill")["value"], True)
        (broken,) = self.call("set", values={"difficulty.enemy_hp": 1.5}, answers=HARD)["newlyFalse"]
        self.assertEqual((broken["name"], broken["answer"]), ("quick-first-kill", "difficulty=hard"))
        self.assertIn("which is not > 0.3", self.call("show", name="quick-first-kill", answers=HARD)["problem"])
        self.assertIs(self.call("show", name="floors.weights-add-up")["value"], True)
        self.assertEqual([use["line"] for use in self.call("show", name="swings")["uses"]], [31, 59])
        self.assertIn("Did you mean `pace.run_swings`?", self.refusal(self.client, "eval", text="pace.run_swing"))
