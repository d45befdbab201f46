"""What follows the formulas: stored results, checks, `balance`, `solve`, `diff`, `export` and the brief."""

import json
import shutil

from tests.harness.package_case import PROJECT, TUNING, PackageCase

EMBERDEEP = PROJECT / "examples/emberdeep"
HARD = ("--answer", "difficulty=hard")


class FollowingCase(PackageCase):
    def load(self, name):
        return json.loads((self.root / name).read_text("utf-8"))

    def alter(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def ok(self, *arguments):
        done = self.cli(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr + done.stdout)
        return done.stdout

    def advice(self):
        return [(item["code"], item["message"]) for item in self.report()["advice"]]


class EmberdeepTest(FollowingCase):
    def setUp(self):
        super().setUp()
        self.root = shutil.copytree(EMBERDEEP, self.scratch / "emberdeep")

    def test_the_game_gets_open_results_and_columns_for_its_preset(self):
        self.assertEqual(self.advice(), [])
        data = json.loads(self.ok("export", "--records", *HARD))
        self.assertEqual(data["collections"]["enemies"]["ember-king"]["hp"], 348)
        self.assertEqual(
            (data["values"]["pace.gold_by_floor_3"], data["collections"]["levels"]["level-02"]["hp"]), (914, 72)
        )
        for language, declaration in (
            ("ts", 'readonly "xp_to_next": number'),
            ("csharp", "XpToNext"),
            ("lua", "xp_to_next"),
        ):
            self.assertIn(declaration, self.ok("export", "--records", "--format", language))
        self.assertIn("is computed by the formula", self.cli("export", "--set", "pace.run_swings=1").stderr)

    def test_a_stale_result_stops_whatever_reaches_a_builder_until_solve_updates_it(self):
        self.alter(TUNING, '"xp.base": 10', '"xp.base": 20')
        for command in (["export"], ["handoff"], ["balance", "--failing"]):
            done = self.cli(*command)
            self.assertEqual(done.returncode, 1)
            self.assertIn(
                "`collections.levels.level-03.xp_total` holds 38, but its formula gives 76.", done.stderr + done.stdout
            )
        self.ok("solve", "--write")
        self.assertEqual(self.load("collections/levels/level-03.json")["xp_total"], 76)
        self.assertEqual(self.ok("balance", "--failing"), "Nothing is false.\n")

    def test_a_check_is_tried_under_each_preset(self):
        self.alter("personalization.json", '"difficulty.gold": 0.9', '"difficulty.gold": 0.6')
        [(code, message)] = self.advice()
        self.assertEqual(code, "ADVICE_ANSWER_BREAKS_RULE")
        self.assertEqual(self.report()["advice"][0]["data"], {"check": "shop-is-affordable"})
        self.assertIn('Answering "hard" to "difficulty" breaks check "shop-is-affordable"', message)
        self.assertIn("difficulty=hard", self.ok("balance", "--failing"))
        self.assertEqual(self.cli("balance", *HARD).returncode, 1)
        self.assertIn("shop-is-affordable", self.ok("handoff", *HARD).partition("## Not ready")[2].partition("##")[0])

    def test_balance_has_the_figures_under_each_preset_and_limits_a_slider_by_checks(self):
        report = json.loads(self.ok("balance", "--json"))
        at = [figure["name"] for figure in report["figures"]].index("pace.gold_by_floor_3")
        gold = {preset["option"]: preset["figures"][at]["number"] for preset in report["presets"]}
        self.assertEqual((report["figures"][at]["text"], gold["normal"], gold["hard"]), ("993", 993, 914))
        self.assertEqual({each["outlook"] for each in report["checks"] + report["rules"]}, {"always-holds"})
        sliders = {number["key"]: number for number in report["numbers"]}
        self.assertNotIn("pace.run_swings", sliders)
        [safe] = sliders["difficulty.gold"]["safe"]
        self.assertEqual(safe["lowRule"], "shop-is-affordable")
        for gold, exit_code in ((safe["low"], 0), (safe["low"] - 0.001, 1)):
            self.root = shutil.copytree(EMBERDEEP, self.scratch / str(exit_code))
            self.alter("personalization.json", '"difficulty.gold": 1\n', f'"difficulty.gold": {gold}\n')
            self.assertEqual(self.cli("balance", "--failing").returncode, exit_code)

    def test_a_diff_tells_what_moves_and_what_turns_false_in_each_form(self):
        self.alter(TUNING, '"growth.hp": 1.5', '"growth.hp": 1.65')
        self.alter("personalization.json", '"difficulty.gold": 0.9', '"difficulty.gold": 0.6')
        self.alter("06-economy.md", "= gold_by(3)", "= gold_by(3) + 0\n# A remark")
        self.alter("06-economy.md", "## Prices", "<!--\n```formulas\nsecret = 1\n```\n-->\n\n## Prices")
        text = self.cli("diff", str(EMBERDEEP), ".").stdout
        self.assertIn("changed pace.run_swings: 131.5 -> 164.2\n", text)
        self.assertIn("moved enemies.hp: for 12 records\n", text)
        self.assertIn("newly false shop-is-affordable with difficulty=hard: ", text)
        self.assertIn("-> pace.gold_by_floor_3 = gold_by(3) + 0\n", text)
        self.assertIn(
            "newly true shop-is-affordable with difficulty=hard", self.cli("diff", ".", str(EMBERDEEP)).stdout
        )
        markdown = self.cli("diff", "--format", "markdown", str(EMBERDEEP), ".").stdout
        self.assertIn("`shop-is-affordable` with `difficulty=hard`", markdown)
        self.assertEqual(markdown.count("gold_by(3) + 0"), 1)
        differences = json.loads(self.cli("diff", "--all", "--json", str(EMBERDEEP), ".").stdout)["differences"]
        moves = {each.get("preset"): each["old"] for each in differences if each["name"] == "pace.run_swings"}
        self.assertEqual((moves[None], moves["difficulty=hard"]), ("131.5", "163.8"))
        self.assertNotIn("secret", text + markdown + json.dumps(differences))


class PresetTest(FollowingCase):
    def test_a_stored_result_that_an_answer_would_change_is_refused_for_that_answer_alone(self):
        options = [{"id": "slow", "label": "Slow"}, {"id": "fast", "label": "Fast", "sets": {"dash.speed": 20}}]
        question = {"id": "pace", "prompt": "Pace?", "type": "choice", "default": "slow", "options": options}
        self.write("personalization.json", {"questions": [question]})
        self.say("```formulas\ngap.width = floor(dash.speed / 10)\n```")
        self.assertIn("Make it open", dict(self.advice())["ADVICE_ANSWER_BREAKS_RULE"])
        self.ok("export")
        self.assertRegex(self.cli("export", "--answer", "pace=fast").stderr, r"(?s)holds 1, .* gives 2.*make it open")


class SolvingTest(FollowingCase):
    def setUp(self):
        super().setUp()
        self.alter(TUNING, "[8, 20]", "[8.0, 20.0]")

    def solved(self, *lines, locks=()):
        self.say("```formulas\nreach = dash.speed * dash.duration\n" + "\n".join(lines) + "\n```")
        return json.loads(self.cli("solve", "--json", *(word for lock in locks for word in ("--lock", lock))).stdout)

    def test_a_check_beyond_intervals_is_met_by_sampling(self):
        self.assertEqual(
            self.solved("check far: reach ^ 2 >= 5", locks=["dash.duration"])["changes"], {"dash.speed": 14.91}
        )
        changes = self.solved("check far: reach ^ 2 >= 30")["changes"]
        self.assertTrue(30 <= (changes["dash.speed"] * changes["dash.duration"]) ** 2 < 33, changes)
        changes = self.solved("check far: reach ^ 2 >= 5", "check near: reach ^ 2 < 5.02", locks=["dash.duration"])[
            "changes"
        ]
        self.assertEqual(changes, {"dash.speed": 14.91})

    def test_only_plain_arithmetic_gives_a_conflict(self):
        self.assertEqual(self.solved("check far: reach >= 50")["status"], "conflict")
        self.assertEqual(self.solved("check far: reach ^ 2 >= 50")["status"], "undecided")

    def test_a_false_rule_is_not_mended_at_the_cost_of_a_check(self):
        self.alter(TUNING, '"gap.width": 1', '"gap.width": 2.1')
        self.assertEqual(self.solved("check slow: sqrt(dash.speed) <= 3.5")["changes"].keys(), {"dash.duration"})
        self.assertEqual(self.solved("check brief: sqrt(dash.duration) <= 0.39")["changes"].keys(), {"dash.speed"})

    def test_a_rule_over_an_open_figure_is_mended_by_what_the_figure_reads(self):
        self.alter(TUNING, '"bar.refill": 3', '"bar.refill": 3, "dash.power": null')
        self.alter(TUNING, '"rules": {', '"rules": { "strong": "dash.power >= 196",')
        self.assertEqual(self.solved("dash.power = dash.speed ^ 2")["changes"], {"dash.speed": 14})
        [speed] = [
            each for each in json.loads(self.cli("balance", "--json").stdout)["numbers"] if each["key"] == "dash.speed"
        ]
        self.assertEqual(speed["safe"], [{"low": 14, "high": 20, "lowRule": "strong", "highRule": None}])
