"""The page has arithmetic of its own. Over random designs it must give the commands' numbers and verdicts."""

import itertools
import json
import random

from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.harness.package_case import MECHANICS, TUNING
from tests.page.browser_case import BrowserCase

SHAPES = ["{} * 2 + {}", "{} / {}", "floor({} / 3) - -{}", "max({}, 4) * min({}, 2.5)"]
HEALTH = "collections.foes.rat.hp"


class Builds(BrowserCase):
    def write_design(self, dice):
        """Its followers' guesses are absent or stale, and two questions may set one key."""
        values = {f"a.v{i}": dice.randint(1, 9) for i in range(3)}
        guesses = {"a.guess": dice.randint(1, 9)}
        settable = [*values, *guesses]
        names, rules = list(settable), {}
        for name in [HEALTH, "a.f0", "a.f1", "a.f2"]:
            rules[f"f{len(rules)}"] = f"{name} == " + dice.choice(SHAPES).format(*dice.choices(names, k=2))
            guesses[name] = dice.choice([None, dice.randint(1, 99)])
            names.append(name)
        rules["limit"] = f"a.f2 <= {dice.randint(2, 20)}"
        schema = {"hp": {"type": "number", "open": True}, "displayname": {"type": "string"}}
        self.write("collections/foes/_collection.json", {"record": schema, "_checks": {"fair": "hp * a.v0 <= 25"}})
        self.write("collections/foes/rat.json", {"hp": guesses.pop(HEALTH), "displayname": "Marsh Rat"})
        ranges = {key: [1, 9] for key in values}
        self.write(TUNING, {"values": values, "open": guesses, "ranges": ranges, "rules": rules})
        self.write(MECHANICS, "# Mechanics\n\n" + ", ".join(f"`{name}`" for name in names) + "\n")
        self.write("05-build-plan.md", "# Build plan\n\nBuild `collections.foes`.\n")

        def question(name):
            options = [{"id": id, "label": id, "sets": {dice.choice(settable): dice.randint(1, 9)}} for id in "ab"]
            return {"id": name, "prompt": "Which?", "type": "choice", "default": "a", "options": options}

        self.write("personalization.json", {"questions": [question("q0"), question("q1")]})

    def test_random_designs_show_what_the_commands_give_under_every_answer(self):
        verdicts = set()
        for seed in range(4):
            self.write_design(random.Random(seed))
            self.render()
            self.assertIn("Marsh Rat", self.text("[id='collections.foes.rat'] > :first-child"))
            for options in itertools.product("ab", repeat=2):
                for switch, option in zip(self.browser.find_elements(By.CSS_SELECTOR, "aside select"), options):
                    Select(switch).select_by_value(option)
                answers = [f"--answer=q{index}={option}" for index, option in enumerate(options)]
                with self.subTest(seed=seed, answers=answers):
                    self.assert_shows_export(*answers)
                    is_false = bool(json.loads(self.cli("balance", "--json", *answers).stdout)["falseChecks"])
                    self.assertEqual("Fails for" in self.text("[id='collections.foes'] ~ *"), is_false)
                    verdicts |= {("check", is_false), ("rule", "rule" in self.text("aside .warning"))}
        self.assertEqual(verdicts, set(itertools.product(["check", "rule"], [False, True])))

    def test_an_answer_that_makes_a_formula_divide_by_zero_is_refused(self):
        tuning = json.loads((self.root / TUNING).read_text())
        tuning["rules"]["refill"] = "bar.refill == 6 / (dash.speed - 10)"
        self.write(TUNING, tuning)
        question = {"id": "pace", "prompt": "How fast?", "type": "number", "default": 12, "sets": "dash.speed"}
        self.write("personalization.json", {"questions": [question]})
        self.render("--answer=pace=10")
        self.assertIn("Divides by zero", self.text("[id='rules.refill']"))
        self.assertIn("break 1 rule", self.text("aside .warning"))
        self.assertEqual(self.cli("export", "--answer=pace=10").returncode, 1)

    def test_a_check_is_not_said_to_hold_while_a_record_misspells_its_field(self):
        self.write("collections/foes/_collection.json", {"_checks": {"sturdy": "health > 5"}})
        for name, record in {"bat": {"health": 9}, "moth": {}, "rat": {"haelth": 1}}.items():
            self.write(f"collections/foes/{name}.json", record)
        self.render()
        self.assertRegex(self.text("[id='collections.foes'] ~ * .verdict"), r"^Fails for Rat \(.*haelth.*\)$")
