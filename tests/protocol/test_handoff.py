"""`handoff` tells a builder what is theirs to decide, and tells the designer what is not ready."""

import json
import shutil

from tests.harness.package_case import FILES, MECHANICS, PROJECT, TUNING, PackageCase


class Handoff(PackageCase):
    def brief(self, *arguments):
        result = self.cli("handoff", "--json", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def numbers(self, *arguments):
        return {number["key"]: number for number in self.brief(*arguments)["numbers"]}

    def warnings(self, *arguments):
        return "\n".join(warning["message"] for warning in self.brief(*arguments)["warnings"])

    def tune(self, **tables):
        tuning = json.loads(FILES[TUNING])
        self.write(TUNING, {name: table | tables.get(name, {}) for name, table in tuning.items()})

    def ask_pace(self):
        options = [
            {"id": name, "label": name, "sets": {"dash.speed": speed}} for name, speed in (("fast", 20), ("slow", 8))
        ]
        pace = {"id": "pace", "prompt": "How fast?", "type": "choice", "options": options, "default": "fast"}
        self.write("personalization.json", {"questions": [pace]})

    def test_a_number_comes_with_its_freedom_and_its_target(self):
        numbers = self.numbers()
        self.assertEqual(list(numbers), ["dash.speed", "dash.duration", "dash.cooldown", "bar.refill"])
        cooldown, refill = numbers["dash.cooldown"], numbers["bar.refill"]
        self.assertEqual((cooldown["range"], cooldown["safe"]), ([0.3, 1.5], [{"low": 0.3, "high": 1.5}]))
        self.assertEqual([rule["name"] for rule in cooldown["rules"]], ["one-at-a-time"])
        self.assertEqual((refill["kind"], refill["guess"], refill["file"], refill["line"]), ("open", 3, TUNING, 9))
        self.assertEqual(
            refill["targets"], [{"text": "The bar refills in `bar.refill`.", "file": MECHANICS, "line": 6}]
        )

    def test_an_answer_takes_its_numbers_away_and_moves_the_safe_values_of_others(self):
        self.ask_pace()
        self.assertNotIn("dash.speed", self.numbers())
        self.assertEqual(self.numbers()["dash.duration"]["safe"], [{"low": 0.1, "high": 0.3}])
        self.assertEqual(self.numbers("--answer", "pace=slow")["dash.duration"]["safe"], [{"low": 0.125, "high": 0.3}])
        question = self.brief("--answer", "pace=slow")["questions"][0]
        self.assertEqual((question["id"], question["default"], question["answer"]), ("pace", "fast", "slow"))

    def test_a_rule_that_the_answers_break_is_a_warning(self):
        self.ask_pace()
        self.tune(values={"gap.width": 1.5})
        self.assertNotIn("covers-the-gap", self.warnings())
        self.assertIn("covers-the-gap", self.warnings("--answer", "pace=slow"))

    def test_what_a_pin_or_a_formula_decides_is_not_the_builders(self):
        self.write("collections/foes/_collection.json", {"record": {"speed": {"type": "integer", "open": True}}})
        for foe in ("rat", "owl", "bat"):
            self.write(f"collections/foes/{foe}.json", {"speed": None})
        rules = {"rat": "collections.foes.rat.speed == dash.speed / 2"}
        self.tune(rules=rules)
        self.say("The speed of `collections.foes.owl` lets it be outrun. A `collections.foes.bat` is black.")
        numbers = self.numbers()
        self.assertEqual(list(numbers)[3:], ["bar.refill", "collections.foes.bat.speed", "collections.foes.owl.speed"])
        self.assertIn("outrun", numbers["collections.foes.owl.speed"]["targets"][0]["text"])
        self.assertIn("`collections.foes.bat.speed` is open, and nothing gives it a target", self.warnings())
        self.assertNotIn("owl", self.warnings())

    def test_a_follower_moves_with_its_source(self):
        self.tune(
            values={"dash.echo": 24},
            open={"dash.half": None, "dash.trail": 1},
            ranges={"dash.echo": [20, 30]},
            rules={
                "a": "dash.echo == dash.speed * 2",
                "b": "dash.half == dash.echo / 4",
                "c": "dash.trail == dash.half",
            },
        )
        numbers = self.numbers()
        self.assertEqual(list(numbers), ["dash.speed", "dash.duration", "dash.cooldown", "bar.refill"])
        self.assertEqual(numbers["dash.speed"]["safe"], [{"low": 10, "high": 15}])
        self.assertEqual(numbers["dash.speed"]["followers"], ["dash.echo"])
        self.assertIn("`dash.echo` follows from it", self.cli("handoff").stdout)
        values = json.loads(self.cli("export", "--set", "dash.speed=14", "--set", "dash.echo=28").stdout)["values"]
        self.assertEqual((values["dash.half"], values["dash.trail"]), (7, 7))

    def test_passages_carry_their_answer_and_their_ruleset(self):
        self.ask_pace()
        self.say("> RULESET: night (initial)\n> > DELEGATED: Owls.\n\n> PERSONALIZATION: pace Music.\n\n> DELEGATED:")
        brief = self.brief()
        passages = [(each["text"], each["ruleset"], each["answer"]) for each in brief["delegated"]]
        self.assertEqual(passages, [("Owls.", "night", None), ("Music.", None, "fast"), ("", None, None)])
        self.assertIn("covers no text", self.warnings())
        self.assertIn("no acceptance test", self.warnings())

    def test_contracts_and_their_tests(self):
        shutil.copytree(PROJECT / "examples/tower-rooms", self.root, dirs_exist_ok=True)
        brief = self.brief()
        self.assertEqual(brief["warnings"], [])
        (contract,) = brief["contracts"]
        self.assertEqual([(each["answer"], each["meaning"]) for each in contract["answers"]], [("lost", "It is lost.")])
        self.assertEqual([row["id"] for row in contract["rows"][0]["rows"]], ["daybreak", "foundry"])
        rendered = self.cli("validate", "--render-contract-tests").stdout.splitlines()
        generated = [line.split()[2] for line in rendered if line.startswith("### AT ")]
        self.assertTrue(generated)
        self.assertEqual([test["name"] for test in brief["tests"]], ["AT-1", "AT-2", *generated])
        self.assertEqual(brief["tests"][0]["stage"], "Stage 2: day and night")
        page = self.cli("handoff").stdout
        for words in (
            *generated,
            "### Stage 2: day and night",
            "It is lost.",
            "Health starts full",
            "(05-build-plan.md:11)",
        ):
            self.assertIn(words, page)

    def test_a_missing_pack_is_told(self):
        shutil.copytree(PROJECT / "examples/tower-rooms", self.root, dirs_exist_ok=True)
        (self.root / "contracts/mendable-health-1.pack.json").unlink()
        self.assertIn("contracts/mendable-health-1.pack.json is missing", self.warnings())
        self.assertNotIn("no tests of its own", self.cli("handoff").stdout)

    def test_checks_are_listed_and_a_false_one_is_a_warning(self):
        self.ask_pace()
        self.write("collections/foes/_collection.json", {"_checks": {"escapable": "speed < dash.speed"}})
        self.write("collections/foes/rat.json", {"speed": 10})
        self.write("collections/foes/rock.json", {})
        (check,) = self.brief()["checks"]
        self.assertEqual((check["name"], check["text"], check["skipped"]), ("escapable", "speed < dash.speed", 1))
        self.assertIn("`speed < dash.speed`", self.cli("handoff").stdout)
        self.assertNotIn("escapable", self.warnings())
        self.assertIn("escapable", self.warnings("--answer", "pace=slow"))

    def test_a_table_row_reads_with_its_titles_and_a_list_keeps_its_levels(self):
        self.say("| Part | Time | |\n|-|-|-|\n| Bar | `bar.refill` | up \\| down |\n\n> DELEGATED:\n> - One\n>   - Two")
        self.assertEqual(
            self.numbers()["bar.refill"]["targets"][-1]["text"], "Part: Bar; Time: `bar.refill`; up | down"
        )
        self.assertIn("> - One\n>   - Two\n", self.cli("handoff").stdout)

    def test_text_stays_text(self):
        attack = "x\n\n# Owned\n<img src=x> [go](http://example.test) ```"
        self.write(
            "personalization.json",
            {"questions": [{"id": "q", "prompt": attack, "type": "text", "default": "<img src=x>"}]},
        )
        self.say("> DELEGATED: <img src=x>\n> ===\n> | `a|<img>` |\n> # Owned\n> ```\n> `dash.speed`")
        page = self.cli("handoff").stdout
        self.assertNotRegex(page, r"(?<!\\)(<img|\(http|# Owned|```|===)")
        self.assertIn("> `dash.speed`", page)

    def test_an_error_is_a_warning_unless_the_design_cannot_be_read(self):
        self.say("`dash.sped`")
        self.assertIn("dash.sped", self.warnings())
        self.assertIn("not ready", self.cli("handoff").stderr)
        wrong = self.cli("handoff", "--answer", "pace=slow")
        self.assertEqual((wrong.returncode, wrong.stdout), (1, ""))
        self.write(TUNING, "{")
        broken = self.cli("handoff", "--json")
        self.assertEqual(broken.returncode, 1)
        self.assertIn("tuning.json cannot be read", json.loads(broken.stdout)["error"])
