import json
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.harness.package_case import TUNING, PackageCase

FENLIGHT = Path(__file__).resolve().parents[2] / "examples/fenlight"
BITTER = ("--answer", "difficulty=bitter")


class SolvingFenlight(PackageCase):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.root)
        shutil.copytree(FENLIGHT, self.root)

    def alter(self, name, old, new):
        self.write(name, (self.root / name).read_text().replace(old, new))

    def test_it_writes_only_when_asked_and_has_nothing_to_do_the_second_time(self):
        self.alter(TUNING, '"belly.per_day": 80', '"belly.per_day": 96')
        self.alter("02-mechanics.md", "`day.bells`", "`no.key`")
        before = (self.root / TUNING).read_text()
        self.assertIn("collections.items.bogberry.belly: 10 -> 12", self.cli("solve").stdout)
        self.assertEqual((self.root / TUNING).read_text(), before)
        self.assertEqual(self.cli("solve", "--write").returncode, 0)
        self.assertEqual(json.loads((self.root / "collections/items/bogberry.json").read_text())["belly"], 12)
        self.assertEqual({finding["file"] for finding in self.report()["findings"]}, {"02-mechanics.md"})
        self.assertEqual(json.loads(self.cli("solve", "--json").stdout)["status"], "holds")

    def test_an_answer_fixes_what_it_sets(self):
        self.assertEqual(self.cli("solve", *BITTER).returncode, 0)
        self.alter("collections/creatures/fen-hound.json", '"damage": 18', '"damage": 30')
        self.assertEqual(self.cli("solve").returncode, 0)
        done = self.cli("solve", "--json", *BITTER)
        self.assertEqual((done.returncode, json.loads(done.stdout)["status"]), (1, "conflict"))
        self.assertIn("must be `gentle`", self.cli("solve", "--answer", "difficulty=hard").stderr)
        self.assertIn("Did you mean `day.bells`", self.cli("solve", "--lock", "day.bels").stderr)

    def test_a_false_check_fails_balance(self):
        self.assertEqual(self.cli("balance").returncode, 0)
        self.alter("collections/recipes/twine.json", '"count": 3', '"count": 30')
        done = self.cli("balance")
        self.assertEqual(done.returncode, 1)
        self.assertIn('collections.recipes.twine: Check "worth-making" does not hold', done.stdout)

    def test_a_slider_and_the_solve_request_edit_across_files(self):
        client = self.start()
        document = {"textDocument": {"uri": client.uri(TUNING)}}
        trial = client.request("opengdd/balance", {**document, "trial": {"belly.per_day": 88}})
        self.assertEqual(trial["followers"]["collections.items.bogberry.belly"], 11)
        self.assertNotIn("belly.per_day", trial["followers"])
        client.apply(trial["edit"])
        self.assertEqual(json.loads(client.text("collections/items/bogberry.json"))["belly"], 11)
        self.assertEqual(client.codes(), [])
        client.replace(TUNING, '"player.run_speed": 6', '"player.run_speed": 5')
        self.assertEqual(
            client.request("opengdd/solve", {**document, "locks": ["player.run_speed"]})["status"], "conflict"
        )
        client.apply(client.request("opengdd/solve", document)["edit"])
        self.assertEqual(client.codes(), [])


class Arithmetic(PackageCase):
    def solution(self, tuning):
        self.write(TUNING, tuning)
        return json.loads(self.cli("solve", "--json").stdout)

    def test_an_equation_gets_the_short_number_that_was_meant(self):
        for rule, meant in (("a.x + 1 == 1", 0), ("a.x + 1000 == 1000.3", 0.3), ("a.x * 3 == 1", 1 / 3)):
            tuning = {"values": {"a.x": 0.5}, "ranges": {"a.x": [-1, 1]}, "rules": {"sum": rule}}
            self.assertEqual(self.solution(tuning)["changes"], {"a.x": meant})
            titles = [action["title"] for action in self.start().actions(TUNING, rule)]
            shown = "about 0.3333" if meant == 1 / 3 else meant
            self.assertEqual(titles[:2], [f"Set a.x to {shown}", "Change 1 number so that every rule holds"])

    def test_a_curve_whose_levels_each_read_the_last_twice(self):
        levels = {f"xp.l{n}": 2**n for n in range(30)}
        rules = {f"l{n}": f"xp.l{n} == xp.l{n - 1} + xp.l{n - 1}" for n in range(1, 30)}
        tuning = {"values": levels, "rules": rules}
        self.assertEqual(self.solution(tuning | {"ranges": {"xp.l0": [1, 9]}})["status"], "holds")
        self.assertEqual(self.solution(tuning | {"values": levels | {"xp.l0": 3}})["changes"]["xp.l29"], 3 * 2**29)


class WithAnAnswer(PackageCase):
    """The question `pace` sets `day.bells` to 3 by default, to 4 when long and to 9 when endless."""

    LONG = ("--answer", "pace=long")

    def design(self, rules, values=None, ranges=None, guesses=None):
        tuning = {"values": {"day.bells": 3, **(values or {})}, "ranges": {"day.bells": [1, 9], **(ranges or {})}}
        self.write(TUNING, tuning | {"rules": rules} | ({"open": guesses} if guesses else {}))
        bells = {"usual": 3, "long": 4, "endless": 9}
        options = [{"id": name, "label": name, "sets": {"day.bells": count}} for name, count in bells.items()]
        question = {"id": "pace", "prompt": "How long?", "type": "choice", "default": "usual", "options": options}
        self.write("personalization.json", {"questions": [question]})

    def solution(self, *arguments):
        return json.loads(self.cli("solve", "--json", *arguments).stdout)

    def test_the_build_computes_an_open_follower_within_its_range(self):
        for guess in (6, None):
            self.design(
                {"length": "day.minutes == day.bells * 2"}, {}, {"day.minutes": [2, 10]}, {"day.minutes": guess}
            )
            self.assertEqual(self.cli("balance", *self.LONG).returncode, 0)
            self.assertEqual(self.solution(*self.LONG)["status"], "holds")
            self.assertEqual(self.cli("balance", "--answer", "pace=endless").returncode, 1)
            self.assertIn("Safe: only 6", self.cli("balance").stdout)

    def test_a_check_reads_what_the_build_computes(self):
        self.design({"length": "day.minutes == day.bells * 2"}, guesses={"day.minutes": 6})
        self.write("collections/lamps/_collection.json", {"_checks": {"lasts": "minutes >= day.minutes"}})
        self.write("collections/lamps/torch.json", {"minutes": 7})
        self.assertEqual(self.cli("balance").returncode, 0)
        self.assertIn("day.minutes = 8", self.cli("balance", *self.LONG).stdout)

    def test_an_answer_breaks_a_rule_through_a_follower_with_a_range(self):
        rules = {"length": "day.minutes == day.bells * 2", "short": "day.minutes < 10"}
        self.design(rules, {}, {"day.minutes": [0, 30]}, {"day.minutes": 6})
        [found] = [each for each in self.report()["advice"] if each["code"] == "ADVICE_ANSWER_BREAKS_RULE"]
        self.assertIn('"endless" to "pace" breaks rule "short"', found["message"])

    def test_it_prefers_numbers_that_suit_the_defaults_too(self):
        rules = {"fits": "day.bells + day.rest + day.work <= 12", "full": "day.bells + day.rest >= 8"}
        self.design(rules, {"day.rest": 5, "day.work": 4}, {"day.rest": [0, 100], "day.work": [0, 5]})
        self.assertEqual(self.solution(*self.LONG)["changes"], {"day.work": 3})

    def test_it_does_not_write_numbers_that_break_the_package(self):
        self.design({"length": "day.minutes == day.bells * 2"}, {"day.minutes": 6})
        before = (self.root / TUNING).read_text()
        answer = self.solution(*self.LONG)
        self.assertEqual((answer["status"], answer["conflict"]), ("conflict", ["length"]))
        done = self.cli("solve", "--write", *self.LONG)
        self.assertEqual((done.returncode, (self.root / TUNING).read_text()), (1, before))

    def test_an_answer_does_not_hide_that_the_written_numbers_fail(self):
        self.design({"fits": "day.bells + day.rest >= 9"}, {"day.rest": 5}, {"day.rest": [0, 9]})
        self.assertEqual(self.solution(*self.LONG)["changes"], {"day.rest": 6})
        self.assertEqual(self.solution(*self.LONG, "--lock", "day.rest")["locks"], ["day.rest"])

    def test_a_conflict_names_what_an_answer_holds_still(self):
        self.design({"many": "day.bells > 5"})
        self.assertIn("An answer sets `day.bells`", self.solution()["summary"])


def choice(name, key, **numbers):
    options = [{"id": option, "label": option, "sets": {key: number}} for option, number in numbers.items()]
    return {"id": name, "prompt": "?", "type": "choice", "default": options[0]["id"], "options": options}


class KeepingWhatHeld(PackageCase):
    """`hurts` is false. Raising `a.hit` by 2 is the smallest mend, and raising `a.rate` by 1 the next."""

    def design(self, rules=None, **ranged):
        values = {"a.hit": 24, "a.rate": 5} | {f"a.{name}": low for name, (low, _) in ranged.items()}
        ranges = {"a.hit": [1, 50], "a.rate": [1, 12]} | {f"a.{name}": ends for name, ends in ranged.items()}
        rules = {"hurts": "a.hit * a.rate >= 128"} | (rules or {})
        self.write(TUNING, {"values": values, "ranges": ranges, "rules": rules})

    def assert_it_keeps(self, words):
        before = (self.root / TUNING).read_text()
        done = self.cli("solve", "--write", "--json", "--lock", "a.rate")
        answer = json.loads(done.stdout)
        self.assertEqual((done.returncode, answer["status"], answer["locks"]), (1, "conflict", ["a.rate"]))
        self.assertIn(words, answer["cannotKeep"][0])
        self.assertIn(words, answer["summary"])
        self.assertEqual((self.root / TUNING).read_text(), before)
        self.assertEqual(json.loads(self.cli("solve", "--write", "--json").stdout)["changes"], {"a.rate": 6})

    def test_a_preset(self):
        self.design({"survive": "a.hit * a.pack < 100"}, pack=[2, 9])
        self.write("personalization.json", {"questions": [choice("crowd", "a.pack", few=2, many=4, broken=9)]})
        self.assert_it_keeps("rule `survive` with `crowd=many`")

    def test_one_preset_among_millions(self):
        keys = [f"k{n}" for n in range(14)]
        total = " + ".join(f"a.{key}" for key in keys)
        self.design({"fair": f"a.hit + {total} <= 67"}, **{key: [1, 3] for key in keys})
        questions = [choice(key, f"a.{key}", low=1, mid=2, high=3) for key in keys]
        self.write("personalization.json", {"questions": questions})
        self.assert_it_keeps("rule `fair` with `k0=high`")
        self.design({"fair": f"a.hit + {total} < 66"}, **{key: [1, 3] for key in keys})
        self.write(TUNING, (self.root / TUNING).read_text().replace("a.hit +", "24 +"))
        found = [each for each in self.report()["advice"] if each["code"] == "ADVICE_ANSWER_BREAKS_RULE"]
        self.assertEqual([each["message"].count('"high" to') for each in found], [14] * 14)

    def test_a_check_under_a_preset(self):
        self.design(pack=[1, 2])
        self.write("personalization.json", {"questions": [choice("crowd", "a.pack", few=1, many=2)]})
        self.write("collections/heroes/_collection.json", {"_checks": {"lasts": "health > a.hit * a.pack"}})
        for name, health in (("frail", 3), ("mage", 50), ("ogre", 90)):
            self.write(f"collections/heroes/{name}.json", {"health": health})
        self.assert_it_keeps("check `lasts` of `collections.heroes.mage` with `crowd=many`")

    def test_the_range_of_what_a_preset_computes(self):
        self.design({"total": "a.total == a.hit * a.pack"}, pack=[2, 4])
        tuning = json.loads((self.root / TUNING).read_text())
        tuning["ranges"]["a.total"] = [0, 99]
        self.write(TUNING, tuning | {"open": {"a.total": None}})
        self.write("personalization.json", {"questions": [choice("crowd", "a.pack", few=2, many=4)]})
        self.assert_it_keeps("rule `total` with `crowd=many`")

    def test_the_limits_of_a_contract(self):
        shutil.rmtree(self.root)
        shutil.copytree(FENLIGHT.parent / "tower-rooms", self.root)
        tuning = json.loads((self.root / TUNING).read_text())
        tuning["ranges"] |= {"bell.cracks": [1, 99], "bricks.start": [8, 12]}
        tuning["rules"]["brief"] = "bell.cracks * 2 <= bricks.start - 2"
        self.write(TUNING, tuning)
        [kept] = json.loads(self.cli("solve", "--json", "--lock", "bricks.start").stdout)["cannotKeep"]
        self.assertEqual(kept, "the limit `menders` of `contracts.bell-health`")
        self.assertEqual(self.cli("solve", "--write").returncode, 0)
        self.assertEqual(self.report()["findings"], [])

    def test_it_does_not_call_a_failing_package_sound(self):
        self.design()
        self.write("02-mechanics.md", "# Mechanics\n\nSee `no.key`.\n")
        self.assertIn("but the package fails validation", self.cli("solve").stdout)
        self.write("personalization.json", {"questions": [choice("pace", "a.rate", usual=5, wild=99)]})
        done = self.cli("solve", "--write")
        self.assertEqual(done.returncode, 1)
        self.assertIn("personalization.json:", done.stdout)


class ClaimingOnlyWhatWasShown(PackageCase):
    """`crowd=many` breaks the rule `fair`, and with `size=big` also the check `light`."""

    def setUp(self):
        super().setUp()
        self.write("05-build-plan.md", (self.root / "05-build-plan.md").read_text().replace("`dash.speed`", "speed"))

    def design(self, *lines, hit=7, questions=None):
        values = {"a.hit": hit, "a.pack": 2, "a.size": 1}
        tuning = {"values": values, "ranges": {key: [1, 9] for key in values}}
        self.write(TUNING, tuning | {"rules": {"fair": "a.hit * a.pack < 20"}})
        self.fence(*lines or ["check light: a.hit * a.pack ^ a.size < 60"])
        usual = [choice("crowd", "a.pack", few=2, many=3), choice("size", "a.size", small=1, big=2)]
        self.write("personalization.json", {"questions": questions or usual})

    def fence(self, *lines):
        self.write("02-mechanics.md", "\n".join(["# Mechanics", "", "```formulas", *lines, "```", ""]))

    def answer(self, *arguments):
        return json.loads(self.cli(*arguments, "--json").stdout)

    def test_solve_names_what_other_presets_break_until_it_is_mended(self):
        self.design()
        solution = self.answer("solve")
        self.assertEqual(solution["falseUnder"], {"fair": ["crowd=many"], "light": ["crowd=many, size=big"]})
        self.assertIn("under these answers. Still broken: `fair` with `crowd=many`", solution["summary"])
        solution = self.answer("solve", "--write", "--answer", "crowd=many")
        self.assertEqual((solution["changes"], solution.get("falseUnder")), ({"a.hit": 6}, None))
        self.assertEqual(self.cli("solve").stdout, "Every rule holds.\n")

    def test_solve_searches_more_presets_than_it_can_list(self):
        keys = [f"a.k{n}" for n in range(10)]
        rules = {"fair": " + ".join(keys) + " < 20"}
        self.write(TUNING, {"values": dict.fromkeys(keys, 1), "ranges": {key: [1, 2] for key in keys}, "rules": rules})
        self.fence("check high: a.k0 > 0")
        self.write("personalization.json", {"questions": [choice(key[2:], key, low=1, high=2) for key in keys]})
        self.assertEqual(self.answer("solve")["falseUnder"]["fair"][0].count("=high"), 10)
        self.write(TUNING, (self.root / TUNING).read_text().replace("< 20", "< 21"))
        self.assertIn("too many presets to try them all", self.cli("solve").stdout)

    def test_solve_brings_a_result_into_its_range(self):
        self.fence("a.area = a.side ^ 2", "check typo: a.sid > 1")
        ranges = {"a.side": [1, 9], "a.area": [0, 20]}
        self.write(TUNING, {"values": {"a.side": 5}, "open": {"a.area": None}, "ranges": ranges})
        self.assertEqual(self.answer("solve")["changes"], {"a.side": 4})
        self.write(TUNING, {"values": {"a.side": 5, "a.area": 25}, "ranges": ranges})
        self.assertEqual(self.answer("solve", "--lock", "a.side")["status"], "undecided")
        self.assertIn("leaves out `typo`", self.cli("solve", "--write").stdout)
        self.assertEqual(self.report()["findings"], [])

    def test_balance_names_the_presets_that_break_a_rule(self):
        self.design()
        self.assertEqual([each["failing"] for each in self.answer("balance")["presets"]], [[], ["fair"], [], []])
        self.assertIn("It is false with `crowd=many`.", self.cli("balance", "--failing").stdout)

    def test_a_check_that_cannot_be_made_is_not_proved(self):
        self.write(
            "collections/foes/_collection.json", {"_checks": {"alive": "hp > 0"}, "record": {"hp": {"type": "number"}}}
        )
        self.write("collections/foes/rat.json", {})
        [check] = self.answer("balance")["checks"]
        self.assertEqual((check["state"], check["outlook"]), ("waits", "undecided"))

    def test_set_tries_options_in_combination(self):
        self.design(hit=6)
        found = [(each["name"], each["answer"]) for each in self.answer("set", "a.hit=7")["newlyFalse"]]
        self.assertEqual(found, [("rules.fair", "crowd=many"), ("light", "crowd=many, size=big")])
        self.assertFalse(self.answer("set", "a.hit=6.9").get("newlyFalse"))

    def test_diff_tries_rules_under_presets_and_checks_under_a_new_option(self):
        self.design("check light: a.pack ^ 2 < 10", hit=6)
        with tempfile.TemporaryDirectory() as folder:
            earlier = shutil.copytree(self.root, Path(folder) / "earlier")
            self.design("check light: a.pack ^ 2 < 10", questions=[choice("crowd", "a.pack", few=2, many=3, horde=4)])
            differences = self.answer("diff", str(earlier), str(self.root))["differences"]
        found = {(each["name"], each["preset"]) for each in differences if each["change"] == "newly false"}
        self.assertEqual(found, {("fair", "crowd=many"), ("fair", "crowd=horde"), ("light", "crowd=horde")})

    def test_advice_follows_a_number_that_only_some_answers_set(self):
        self.write(
            TUNING,
            {
                "values": {"a.x": 2},
                "open": {"a.twice": 4},
                "ranges": {"a.x": [1, 9]},
                "rules": {"twice": "a.twice == a.x * 2"},
            },
        )
        self.fence("check small: a.twice < 10")
        fixed = choice("fixed", "a.twice", no=4, yes=4)
        del fixed["options"][0]["sets"]
        self.write("personalization.json", {"questions": [choice("size", "a.x", small=2, big=6), fixed]})
        self.assertIn(
            '"big" to "size" breaks check "small"', " ".join(each["message"] for each in self.report()["advice"])
        )


class AgainstZ3(PackageCase):
    """Each shape is written as a rule, and for z3."""

    SHAPES = (
        ("{a} + {b}", "(+ {a} {b})"),
        ("{a} - 2 * {b}", "(- {a} (* 2 {b}))"),
        ("{a} * {b}", "(* {a} {b})"),
        ("{a} / {b}", "(/ {a} {b})"),
        ("min({a}, {b})", "(ite (< {a} {b}) {a} {b})"),
    )
    KEYS = ("n.a", "n.b", "n.c")

    def z3_verdict(self, rules, slack):
        lines = [f"(declare-const {key} Real) (assert (<= 1.5 {key} 9.5))" for key in self.KEYS]
        for _, term, sign, bound in rules:
            lines.append(f"(assert ({sign} {term} ({'+' if sign == '<=' else '-'} {bound} {slack})))")
        script = "\n".join([*lines, "(check-sat)"])
        return subprocess.run(["z3", "-in"], input=script, capture_output=True, text=True, timeout=60).stdout.strip()

    def test_it_agrees_where_the_margins_are_clear(self):
        statuses = []
        for seed in range(40):
            rng = random.Random(seed)
            rules = []
            for _ in range(4):
                names = dict(zip("ab", rng.sample(self.KEYS, 2), strict=True))
                line, term = (text.format(**names) for text in rng.choice(self.SHAPES))
                rules.append((line, term, rng.choice(("<=", ">=")), rng.randint(1, 9)))
            verdict = self.z3_verdict(rules, "0.1")
            if verdict != self.z3_verdict(rules, "(- 0.1)"):
                continue
            named = {f"r{n}": rule for n, rule in enumerate(rules)}
            lines = {name: f"{line} {sign} {bound}" for name, (line, _, sign, bound) in named.items()}
            ranges = {key: [1.5, 9.5] for key in self.KEYS}
            self.write(TUNING, {"values": dict.fromkeys(self.KEYS, 5), "ranges": ranges, "rules": lines})
            answer = json.loads(self.cli("solve", "--json").stdout)
            statuses.append(answer["status"])
            self.assertIn(answer["status"], ("conflict",) if verdict == "unsat" else ("solved", "holds"), lines)
            for dropped in answer.get("conflict", []):
                rest = [named[name] for name in answer["conflict"] if name != dropped]
                self.assertEqual(self.z3_verdict(rest, "0"), "sat", lines)
        self.assertGreater(min(statuses.count("conflict"), statuses.count("solved")), 5)
