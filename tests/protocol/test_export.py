import json

from tests.harness.package_case import FILES, PROJECT, TUNING, PackageCase

PACE = {"id": "pace", "prompt": "How fast?", "type": "number", "default": 14, "sets": "dash.speed"}
OPTIONS = [{"id": "plain", "label": "Plain"}, {"id": "wild", "label": "Wild", "sets": {"dash.speed": 20}}]
MOOD = {"id": "mood", "prompt": "Which mood?", "type": "choice", "default": "plain", "options": OPTIONS}


class Export(PackageCase):
    def values(self, *arguments):
        result = self.cli("export", *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)["values"]

    def refuses(self, cause, *arguments, code=1):
        result = self.cli("export", *arguments)
        self.assertEqual((result.returncode, result.stdout), (code, ""))
        self.assertIn(cause, result.stderr)

    def add_bats(self, rules):
        fields = {"health": {"type": "integer", "open": True}, "count": {"type": "integer"}}
        self.write("collections/foes/_collection.json", {"record": fields})
        self.write("collections/foes/bat.json", {"health": None, "count": 2})
        self.write("collections/foes/ghost.json", {"count": 1})
        self.write(TUNING, {"values": {"sword.damage": 3}, "ranges": {"sword.damage": [1, 9]}, "rules": rules})

    def test_a_guess_stands_in_with_a_note(self):
        result = self.cli("export")
        values = {"dash.speed": 12, "dash.duration": 0.15, "dash.cooldown": 0.6, "gap.width": 1, "bar.refill": 3}
        self.assertEqual(json.loads(result.stdout), {"values": values})
        self.assertIn("bar.refill", result.stderr)
        self.assertEqual(self.cli("export", "--set", "bar.refill=-4e2").stderr, "")

    def test_answers_apply_in_the_order_of_the_questions(self):
        self.write("personalization.json", {"questions": [PACE, MOOD]})
        self.assertEqual(self.values()["dash.speed"], 14)
        self.assertEqual(self.values("--answer", "pace=9", ".")["dash.speed"], 9)
        self.assertEqual(self.values("--answer", "mood=wild", "--answer", "pace=9")["dash.speed"], 20)

    def test_rejected_answers(self):
        self.write("personalization.json", {"questions": [PACE, MOOD]})
        self.refuses("8 to 20", "--answer", "pace=99")
        self.refuses("must be a number", "--answer", "pace=1e999")
        self.refuses("`plain` or `wild`", "--answer", "mood=calm")
        self.refuses("Did you mean `pace`?", "--answer", "pase=9")
        self.refuses("ID=VALUE", "--answer", "pace", code=2)

    def test_rejected_choices(self):
        self.write("personalization.json", {"questions": [PACE]})
        self.refuses("0.1 to 0.3", "--set", "dash.duration=0.31")
        self.refuses("is decided", "--set", "gap.width=2")
        self.refuses("set by the answer to `pace`", "--set", "dash.speed=15")
        self.refuses("Did you mean `dash.duration`?", "--set", "dash.duratoin=0.2")
        self.refuses("must be a number", "--set", "bar.refill=0,5")

    def test_rules_are_judged_over_the_snapshot(self):
        self.refuses("8 * 0.1 = 0.8", "--set", "dash.speed=8", "--set", "dash.duration=0.1")
        self.write(TUNING, FILES[TUNING].replace(": 12", ": 8").replace("0.15", "0.1"))
        self.refuses("covers-the-gap")
        self.assertEqual(self.values("--set", "dash.speed=10")["dash.speed"], 10)

    def test_a_missing_number(self):
        self.write(TUNING, FILES[TUNING].replace('"bar.refill": 3', '"bar.refill": null'))
        self.refuses("--set bar.refill=NUMBER")

    def test_only_errors_in_the_numbers_stop_it(self):
        self.say("`no.such` number")
        self.assertIn("dash.speed", self.values())
        self.write(TUNING, FILES[TUNING].replace("0.60", '"0.60"'))
        self.refuses("tuning.json:5")
        (self.root / TUNING).unlink()
        self.refuses("tuning.json")

    def test_open_record_fields_that_are_present(self):
        self.add_bats({"enough": "collections.foes.bat.health * collections.foes.bat.count > 4"})
        self.refuses("collections.foes.bat.health")
        self.refuses("whole number", "--set", "collections.foes.bat.health=3.5")
        self.refuses("enough", "--set", "collections.foes.bat.health=2")
        chosen = self.values("--set", "collections.foes.bat.health=3")
        self.assertEqual(chosen, {"sword.damage": 3, "collections.foes.bat.health": 3})

    def test_a_pin_follows_the_builders_choice(self):
        self.add_bats({"two-hits": "collections.foes.bat.health == sword.damage * 2"})
        self.assertEqual(self.values("--set", "sword.damage=5")["collections.foes.bat.health"], 10)
        self.refuses("whole numbers", "--set", "sword.damage=1.25")

    def test_it_gives_the_snapshot_of_a_conforming_build_record(self):
        lantern = PROJECT / "tests/conformance/bases/lantern"
        record = json.loads((lantern / "opengdd-build.json").read_text(encoding="utf-8"))
        expected = record["resolved_tuning"]["values"]
        arguments = [f"--answer={name}={answer}" for name, answer in record["personalization"]["answers"].items()]
        chosen = [key for key in expected if key.startswith(("collections.", "keeper.", "lamp.oil"))]
        arguments += [f"--set={key}={expected[key]}" for key in chosen]
        self.assertEqual(self.values(*arguments, str(lantern)), expected)

    def test_names_that_collide_in_csharp(self):
        self.write(TUNING, {"values": {"dash.top_speed": 1, "dash.top.speed": 2}})
        self.refuses("DashTopSpeed", "--format", "csharp")
        self.assertEqual(len(self.values()), 2)
