"""`show`, `set`, `rename` and `fix`."""

import json
import shutil

from tests.harness.package_case import FILES, MECHANICS, PROJECT, TUNING, PackageCase

CLUB = "collections.recipes.fang-club"


class CommandCase(PackageCase):
    def use(self, example):
        shutil.rmtree(self.root)
        shutil.copytree(PROJECT / "examples" / example, self.root)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def load(self, name):
        return json.loads((self.root / name).read_text())

    def alter(self, name, old, new):
        text = (self.root / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def ok(self, *arguments):
        done = self.cli(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def refused(self, words, *arguments):
        before, done = self.files(), self.cli(*arguments, "--json")
        self.assertEqual((done.returncode, self.files()), (1, before), done.stdout)
        self.assertIn(words, done.stderr)
        self.assertIn(words, json.loads(done.stdout)["error"])

    def add_mirrored_links(self):
        link = {"type": "link", "to": "rooms", "mirrored_by": "foes"}
        self.write("collections/foes/_collection.json", {"record": {"room": link, "note": {"type": "string"}}})
        back = {"type": "link", "to": "foes", "many": True, "mirrored_by": "room"}
        self.write("collections/rooms/_collection.json", {"record": {"foes": back}})
        self.write("collections/foes/bat.json", {"room": "cave"})
        self.write("collections/rooms/cave.json", {"foes": ["bat"]})
        self.write("collections/rooms/hall.json", {"foes": []})


class ShowTest(CommandCase):
    def test_a_number(self):
        shown = self.ok("show", "dash.speed")
        self.assertEqual((shown["value"], shown["range"], shown["origin"], shown["line"]), (12, [8, 20], "written", 3))
        sentence = "A dash moves at `dash.speed` for `dash.duration`, and clears `gap.width`."
        self.assertEqual(shown["uses"][0], {"file": MECHANICS, "line": 5, "text": sentence})
        self.assertIn("dash.speed = 12 (number, tuning.json:3)", self.cli("show", "`values.dash.speed`").stdout)
        self.assertEqual(self.ok("show", "bar.refill")["origin"], "guess")
        self.refused("Did you mean `dash.speed`?", "show", "dash.sped")
        self.refused("Did you mean `dash.speed`?", "show", "speed")

    def test_a_build_and_its_formulas(self):
        self.use("fenlight")
        shown = self.ok("show", "raid.pack_size", "--answer", "difficulty=bitter")
        self.assertEqual(
            (shown["value"], shown["origin"], shown["source"], shown["written"]), (3, "answer", "difficulty", 2)
        )
        self.assertEqual(self.ok("show", "difficulty.gentle.raid.pack_size")["value"], 1)
        self.assertEqual(self.ok("show", "day.seconds")["formula"], "day.seconds == day.bells * day.bell_seconds")
        cost = self.ok("show", f"{CLUB}.cost")
        self.assertEqual((cost["origin"], cost["formula"]), ("formula", "sum(inputs, count * item.price)"))
        self.assertEqual(self.ok("show", CLUB)["value"]["cost"], cost["value"])
        self.assertEqual(self.ok("show", "recipes.cost")["value"]["fang-club"], cost["value"])
        self.assertIs(self.ok("show", "day-length")["value"], True)

    def test_every_kind_of_name_that_it_lists(self):
        kinds = set()
        for manifest in sorted((PROJECT / "examples").glob("*/manifest.json")):
            folder = str(manifest.parent)
            waiting = self.ok("show", folder)["names"]
            while waiting:
                listed = waiting.pop()
                if listed["kind"] not in kinds:
                    kinds.add(listed["kind"])
                    shown = self.ok("show", listed["name"], folder)
                    self.assertTrue(shown["value"] is not None or shown["description"], shown)
                    waiting += shown.get("names", [])
        self.assertGreaterEqual(len(kinds), 17, kinds)

    def test_a_stored_result_that_is_stale_or_fits_one_preset_only(self):
        self.say("```formulas\ngap.width = dash.speed / 12\n```")
        self.assertEqual(self.ok("show", "gap.width").get("problem", ""), "")
        options = [{"id": "slow", "label": "Slow"}, {"id": "fast", "label": "Fast", "sets": {"dash.speed": 18}}]
        question = {"id": "pace", "prompt": "?", "type": "choice", "default": "slow", "options": options}
        self.write("personalization.json", {"questions": [question]})
        done = self.cli("balance", "--failing")
        self.assertEqual(done.returncode, 0)
        self.assertIn("With pace=fast, `gap.width` holds 1, but its formula gives 1.5.", done.stdout)
        self.alter(TUNING, '"dash.speed": 12', '"dash.speed": 15')
        self.assertEqual(self.ok("show", "gap.width")["problem"], "`gap.width` holds 1, but its formula gives 1.25.")

    def test_two_things_of_one_name(self):
        self.write(
            "personalization.json", {"questions": [{"id": "raid", "prompt": "?", "type": "text", "default": "x"}]}
        )
        self.say("> RULESET: raid (initial)\n> Foes come.")
        self.refused("`question:raid` or `ruleset:raid`", "show", "raid")
        self.assertEqual(self.ok("show", "ruleset:raid")["kind"], "ruleset")


class SetTest(CommandCase):
    def test_followers_go_along_and_are_refused(self):
        self.use("fenlight")
        before = self.files()
        dry = self.ok("set", "day.bell_seconds=32", "--dry-run")
        self.assertEqual((dry["written"], dry["files"], self.files()), (False, [TUNING], before))
        self.assertIn({"name": "day.seconds", "old": 480, "new": 512}, dry["changes"])
        self.assertEqual(self.ok("set", "day.bell_seconds=32", "day.seconds=512", "."), {**dry, "written": True})
        self.assertEqual(self.ok("set", "day.bell_seconds=32")["files"], [])
        self.ok("set", "day.bell_seconds=30")
        self.assertEqual(self.load(TUNING), json.loads(before[self.root / TUNING]))
        self.refused("day.bells * day.bell_seconds", "set", "--force", "day.seconds=500")
        self.refused("sum(inputs, count * item.price)", "set", f"{CLUB}.cost=3")

    def test_a_stored_result_comes_and_goes_with_what_it_reads(self):
        fields = dict.fromkeys(["size", "hp"], {"type": "number"})
        self.write("collections/foes/_collection.json", {"record": fields, "_columns": {"hp": "12 / size"}})
        self.write("collections/foes/bat.json", {"size": 2, "hp": 6})
        self.write("collections/foes/rat.json", {"hp": 7})
        self.ok("set", "collections.foes.bat.size=")
        self.assertEqual(self.load("collections/foes/bat.json"), {})
        self.assertEqual(self.ok("eval", "collections.foes.bat.hp", "--set", "collections.foes.bat.size=4")["value"], 3)
        self.ok("set", "collections.foes.bat.size=3")
        self.assertEqual(self.load("collections/foes/bat.json"), {"size": 3, "hp": 4})
        # No formula gave the rat its number, so only its author may remove it.
        self.assertEqual(self.load("collections/foes/rat.json"), {"hp": 7})
        self.assertIn("remove a number that no longer has a result", self.cli("export", "--records").stderr)
        self.ok("rename", "collections.foes.size", "collections.foes.bulk")
        self.assertIn("divides by `bulk`", self.cli("set", "collections.foes.bat.bulk=0").stdout)

    def test_a_new_error_is_refused_but_not_an_old_one(self):
        self.refused("covers-the-gap", "set", "dash.speed=8", "dash.duration=0.1")
        self.assertEqual(len(self.ok("set", "--force", "dash.speed=8", "dash.duration=0.1")["newFindings"]), 1)
        self.assertEqual(self.ok("set", "dash.speed=9")["newFindings"], [])
        self.refused("one-at-a-time", "set", "gap.width=0.5", "ranges.dash.cooldown=", "dash.cooldown=0.05")
        self.ok("set", "dash.speed=25", "ranges.dash.speed=[8, 30]", "bar.refill=?")
        self.assertEqual(
            (self.load(TUNING)["ranges"]["dash.speed"], self.load(TUNING)["open"]), ([8, 30], {"bar.refill": None})
        )

    def test_a_range_has_the_decimal_points_that_were_typed(self):
        for typed, written in (("[8.0,20.0]", "[8.0, 20.0]"), ("[8,24]", "[8, 24]")):
            self.ok("set", f"ranges.dash.speed={typed}")
            self.assertIn(f'"dash.speed": {written}', (self.root / TUNING).read_text())

    def test_new_records_link_to_one_another_and_a_guess_is_cleared(self):
        fields = {"foe": {"type": "link", "to": "foes"}, "hp": {"type": "number", "open": True}}
        self.write("collections/foes/_collection.json", {"record": fields})
        self.ok("set", "foes.cat.hp=3", 'foes.cat={"foe": "dog"}', 'foes.dog={"foe": "cat", "hp": 2}')
        self.assertEqual(self.load("collections/foes/cat.json"), {"foe": "dog", "hp": 3})
        self.ok("set", "foes.dog.hp=?")
        self.assertEqual((self.root / "collections/foes/dog.json").read_text(), '{\n  "foe": "cat",\n  "hp": null\n}\n')

    def test_wrong_names_and_values(self):
        self.use("fenlight")
        for words, edit in (
            ("Did you mean `day.bells`?", "day.bels=3"),
            ("`collections.items.reed.price`", "collections.items.reed.prcie=3"),
            ("`collections.items.reed.price`", "collections.items.rede.price=3"),
            ("could mean to add", "day.bells=+1"),
            ("`difficulty.bitter.raid.gap_days`", "difficulty.biter.raid.gap_days=3"),
            ("many", "day.bells=many"),
            ("1,500", "day.bells=1,500"),
            ("needs a `value`", "day.bells="),
            ("whole number", "collections.items.reed.price=1.5"),
            ("is not an option", f"{CLUB}.station=attic"),
            ("no list", "day.bells+=1"),
            ("no list", f"{CLUB}.station+=hand"),
            ("It is a rule", "day-length=1"),
            ("no entry `[3]`", f"{CLUB}.inputs[3].count=1"),
            ("Did you mean `count`?", f"{CLUB}.inputs.twine.cuont=1"),
            ("not JSON", f"{CLUB}={{"),
        ):
            with self.subTest(edit):
                self.refused(words, "set", edit)

    def test_a_preset(self):
        self.use("fenlight")
        tuning = self.load(TUNING)
        changed = [{"name": "difficulty.bitter.raid.gap_days", "old": 4, "new": 5}]
        self.assertEqual(
            self.ok("set", "--answer", "difficulty=bitter", "raid.gap_days=5", "--dry-run")["changes"], changed
        )
        self.assertEqual(self.ok("set", "difficulty.bitter.raid.gap_days=5")["changes"], changed)
        self.assertEqual(self.load(TUNING), tuning)
        self.refused("other builds too", "set", "--answer", "difficulty=bitter", "combat.reach=3")
        names = [each["name"] for each in self.ok("set", "raid.gap_days=7")["changes"]]
        self.assertLessEqual({"raid.gap_days", "difficulty.steady.raid.gap_days"}, set(names))

    def test_lists_and_records(self):
        self.use("fenlight")
        path = "collections/recipes/fang-club.json"
        self.alter(path, '"item": "twine",', '"item": "twine", "_why": "kept",')
        self.ok(
            "set",
            f"{CLUB}.inputs+=2 Reed",
            f"{CLUB}.inputs-=dog-fang",
            f"{CLUB}.inputs.twine.count=2",
            f"{CLUB}.inputs[0].count=1",
        )
        inputs = [
            {"item": "driftwood", "count": 1},
            {"item": "twine", "_why": "kept", "count": 2},
            {"item": "reed", "count": 2},
        ]
        self.assertEqual(self.load(path)["inputs"], inputs)
        broken = self.ok("set", f'{CLUB}.inputs+={{"item": "iron-bar", "count": 99}}')["newlyFalse"]
        self.assertEqual([(each["name"], each["record"]) for each in broken], [("recipes.worth-making", CLUB)])
        self.refused("`kind`", "set", 'collections.items.cork={"name": "Cork"}')
        cork = {"name": "Cork", "kind": "material", "price": 2, "weight": 0.1}
        self.ok(
            "set",
            f"collections.items.cork={json.dumps(cork)}",
            f"{CLUB}.inputs+=cork",
            'collections.items.reed={"price": 2}',
        )
        self.assertEqual(
            (self.load("collections/items/cork.json"), self.load("collections/items/reed.json")["price"]), (cork, 2)
        )

    def test_free_form_fields_and_mirrored_links(self):
        self.add_mirrored_links()
        self.write("collections/maps/one.json", {"size": {"x": 1, "y": 2}, "tags": ["a"], "name": "One"})
        self.ok("set", "foes.bat.room=hall", "maps.one.size.y=5", "maps.one.tags+=b", "maps.one.name=a=b")
        self.assertEqual(
            [self.load(f"collections/rooms/{room}.json")["foes"] for room in ("cave", "hall")], [[], ["bat"]]
        )
        self.assertEqual(
            self.load("collections/maps/one.json"), {"size": {"x": 1, "y": 5}, "tags": ["a", "b"], "name": "a=b"}
        )
        self.ok("set", "rooms.cave.foes+=bat")
        self.assertEqual(self.load("collections/foes/bat.json"), {"room": "cave"})


class RenameTest(CommandCase):
    def test_files_move_and_move_back(self):
        self.use("fenlight")
        before = self.files()
        dry = self.ok("rename", "collections.items.reed", "rush", "--dry-run")
        self.assertEqual(
            (dry["moved"], self.files()), ({"collections/items/reed.json": "collections/items/rush.json"}, before)
        )
        self.assertIn({"file": "collections/items/rush.json", "line": 2, "text": '"name": "Reed",'}, dry["left"])
        self.ok("rename", "items.reed", "items.rush")
        self.assertEqual(self.report()["verdict"], "PASS")
        self.ok("rename", "collections.items.rush", "collections.items.reed")
        self.assertEqual(self.files(), before)
        self.refused("is taken", "rename", "collections.items.reed", "twine")
        self.refused("Did you mean", "rename", "collections.items.rede", "rush")

    def test_what_is_no_cited_name(self):
        self.use("fenlight")
        self.assertEqual(self.ok("rename", "recipes.worth-making", "pays")["new"], "recipes.pays")
        self.assertIs(self.ok("show", "recipes.pays")["value"], True)
        self.refused("Rename its key", "rename", "difficulty.bitter.raid.gap_days", "x")

    def test_a_retitled_test_stays_a_test(self):
        self.write("05-build-plan.md", FILES["05-build-plan.md"] + "\n### AT-9: Old\n")
        self.assertEqual(self.ok("rename", "05-build-plan.md#at-9-old", "New")["new"], "05-build-plan.md#at-9-new")
        self.assertIn("### AT-9: New\n", (self.root / "05-build-plan.md").read_text())

    def test_no_formula_gets_another_result(self):
        self.add_mirrored_links()
        self.say("```formulas\nliving(place) = count(collections.foes where room == place)\nbats = living('cave')\n```")
        self.refused('"bats" would give another result', "rename", "rooms.cave", "den")
        self.ok("rename", "rooms.hall", "attic")

    def test_free_text_is_left_and_listed(self):
        self.write("collections/foes/bat.json", {"tip": "Slower than dash.speed"})
        left = self.ok("rename", "dash.speed", "run.speed", "--dry-run")["left"]
        self.assertIn({"file": "collections/foes/bat.json", "line": 2, "text": '"tip": "Slower than dash.speed"'}, left)
        self.assertEqual({each["line"] for each in left if each["file"] == MECHANICS}, {15})
        self.ok("rename", "dash.speed", "run.*", "--free-text")
        self.assertEqual(self.load("collections/foes/bat.json"), {"tip": "Slower than run.speed"})
        self.assertIn("run.cooldown", self.load(TUNING)["values"])


class FixTest(CommandCase):
    def test_it_goes_on_until_nothing_safe_is_left(self):
        self.add_mirrored_links()
        self.write("collections/rooms/cave.json", '{"foes": [],}')
        sound = FILES[TUNING].replace('"rules": {', '"rules": {\n    "twice": "gap.width == dash.cooldown * 2",')
        self.write(TUNING, sound.replace('"dash.speed": 12,', "“dash.speed”: 12").replace("[8, 20]", "[20, 8]"))
        self.write("7-more.md", "# More\n\nIt takes dash.duration to dash.\n")
        before = self.files()
        dry = self.ok("fix", "--dry-run")
        self.assertEqual((dry["remaining"], self.files()), ([], before))
        self.assertEqual(self.ok("fix"), {**dry, "written": True})
        self.assertEqual((self.root / TUNING).read_text(), sound.replace('"gap.width": 1', '"gap.width": 1.2'))
        self.assertEqual(self.load("collections/rooms/cave.json"), {"foes": ["bat"]})
        self.assertIn("`dash.duration`", (self.root / "07-more.md").read_text())
        self.assertEqual(self.ok("fix")["fixes"], [])

    def test_it_chooses_nothing(self):
        link = {"type": "link", "to": "foes", "mirrored_by": "mate"}
        self.write("collections/foes/_collection.json", {"record": {"mate": link}})
        for name, record in (("bat", {"mate": "owl"}), ("rat", {"mate": "owl"}), ("owl", {})):
            self.write(f"collections/foes/{name}.json", record)
        self.say("The `map.width` holds `collections.foes`.")
        before, done = self.files(), self.cli("fix")
        self.assertEqual((done.returncode, self.files()), (1, before))
        self.assertIn("Did you mean `gap.width`?", done.stdout)

    def test_it_invents_and_silences_nothing(self):
        self.say("It is `jump.height` high, by `collections.foes.owl`, `collections.foes.bat.x` and `rules.new`.")
        self.write("collections/foes/_collection.json", {"record": {"hp": {"type": "integer", "required": True}}})
        self.write("collections/foes/bat.json", {})
        self.alter(TUNING, ": 12", ": 50")
        (self.root / "05-build-plan.md").unlink()
        before, done = self.files(), self.cli("fix")
        self.assertEqual((done.returncode, self.files()), (1, before))
        for words in ("jump.height", "`hp`", "dash.speed", "05-build-plan.md"):
            self.assertIn(words, done.stdout)
