"""`table` and `import`, as a designer runs them."""

import base64
import json

from tests.harness.package_case import PROJECT, PackageCase

BAT = "collections/foes/bat.json"


class Sheets(PackageCase):
    def setUp(self):
        super().setUp()
        self.write("collections/foes/_collection.json", {"_columns": {"dps": "hit / time"}})
        for name, kind, hit in (("bat", "air", 3), ("owl", "air", 9), ("rat", "land", 5)):
            self.write(f"collections/foes/{name}.json", {"kind": kind, "hit": hit, "time": 2})

    def test_rows_are_chosen_and_sorted_by_any_column(self):
        done = self.cli("table", "foes", "--where", "Kind=AIR", "--sort=-dps", "--format", "json")
        self.assertEqual([(row["id"], row["dps"]) for row in json.loads(done.stdout)], [("owl", 4.5), ("bat", 1.5)])

    def test_a_sheet_of_some_columns_changes_only_those(self):
        self.write("collections/foes/rat-10.json", {"kind": "land", "hit": 1, "time": 2})
        self.write("collections/foes/rat-9.json", {"kind": "land", "hit": 2, "time": 2})
        done = self.cli("table", "foes", "--columns", "DPS, hit", "--where", "kind=land")
        self.assertEqual(" ".join(done.stdout.split()), "id dps hit rat 2.5 5 rat-9 1 2 rat-10 0.5 1")
        self.assertIn("no column `hp`", self.cli("table", "foes", "--columns", "hp").stderr)
        sheet, before = self.scratch / "foes.csv", (self.root / BAT).read_bytes()
        for _ in range(2):
            self.assertEqual(self.cli("table", "foes", "--columns", "hit", "-o", str(sheet)).returncode, 0)
        self.edit(sheet, "bat,3", "bat,4")
        self.assertIn("1 changed, 0 deleted", self.cli("import", str(sheet), "--prune").stdout)
        self.assertEqual((self.root / BAT).read_bytes(), before.replace(b"3", b"4"))

    def test_a_sheet_that_is_kept_in_the_package_gets_no_finding(self):
        before = self.report()["findings"]
        self.assertEqual(self.cli("table", "foes", "-o", "foes.csv").returncode, 0)
        self.assertEqual(self.report()["findings"], before)

    def test_arithmetic_in_a_condition_names_its_unknown_column(self):
        self.assertIn("`cost`", self.cli("table", "foes", "--where", "hit > 2 * cost").stderr)

    def test_a_sheet_without_an_origin_never_sets_a_follower_back(self):
        self.write(
            "tuning.json",
            {"values": {"day.bells": 2, "day.seconds": 60}, "rules": {"day": "day.seconds == day.bells * 30"}},
        )
        self.write("tuning.csv", "key,value\nday.bells,3\nday.seconds,60\n", self.scratch)
        for _ in range(2):
            done = self.cli("import", str(self.scratch / "tuning.csv"))
            values = json.loads((self.root / "tuning.json").read_text())["values"]
            self.assertEqual(values, {"day.bells": 3, "day.seconds": 90})
        self.assertIn("a formula computes them: `day.seconds`", done.stderr)

    def test_a_new_column_is_offered_as_a_field(self):
        self.write("collections/keys/_collection.json", {"record": {"teeth": {"type": "integer"}}})
        self.write("collections/keys/iron.json", {"teeth": 3})
        sheet = self.scratch / "keys.csv"
        self.cli("table", "keys", "-o", str(sheet))
        self.edit(sheet, "id,", "id,Weight,")
        self.edit(sheet, "iron,3", "iron,0.5,3")
        self.assertIn("To keep `Weight`, import it with --add-fields", self.cli("import", str(sheet)).stderr)
        self.assertIn("New fields of `keys`:\n  weight: number", self.cli("import", str(sheet), "--add-fields").stdout)
        self.assertIn("0 changed", self.cli("import", str(sheet), "--add-fields").stdout)
        printed = self.cli("table", "keys", "--format", "json").stdout
        self.assertEqual(json.loads(printed), [{"id": "iron", "teeth": 3, "weight": 0.5}])

    def test_a_condition_is_a_formula_and_an_answer_changes_the_numbers(self):
        def ids(*options):
            return [row["id"] for row in json.loads(self.cli("table", "foes", "--format", "json", *options).stdout)]

        self.assertEqual(ids("--where", "kind==air"), ["bat", "owl"])
        self.assertEqual(ids("--where", "dps > time and kind == 'air'"), ["owl"])
        self.write("tuning.json", {"values": {"foe.might": 1}, "ranges": {"foe.might": [1, 3]}})
        question = {"id": "might", "prompt": "How strong?", "type": "number", "default": 1, "sets": "foe.might"}
        self.write("personalization.json", {"questions": [question]})
        self.assertEqual(ids("--where", "hit * foe.might > 9"), [])
        self.assertEqual(ids("--where", "hit * foe.might > 9", "--answer", "might=2"), ["owl", "rat"])
        self.assertEqual(self.cli("table", "foes", "--answer", "might=7").returncode, 1)
        self.write("collections/foes/eel.json", {"hit": 1})
        self.assertRegex(self.cli("table", "foes").stderr, "`dps` has no result in 1 row. For `eel`: .*time")

    def test_a_files_ending_decides_its_format_unless_one_is_named(self):
        for name, options, start in (
            ("foes.CSV", [], "id,kind"),
            ("foes.tsv", [], "id\tkind"),
            ("foes.json", [], "["),
            ("foes.txt", [], "id   kind"),
            ("tabs.csv", ["--format", "tsv"], "id\tkind"),
        ):
            with self.subTest(name):
                self.cli("table", "foes", "-o", str(self.scratch / name), *options)
                self.assertEqual((self.scratch / name).read_text("utf-8-sig")[: len(start)], start)

    def test_a_workbook_of_the_first_version_is_still_read(self):
        """The file was made from this package, and then the bat's `hit` was set to 4."""
        self.write("collections/foes/owl.json", {"kind": "air", "hit": 1, "time": 2})
        done = self.cli("import", str(PROJECT / "tests/protocol/workbooks/version-1.xlsx"), "--prune")
        self.assertEqual([line for line in done.stdout.splitlines() if line[0] in "+-~"], ["~ bat: hit 3 -> 4"])

    def test_a_workbook_travels_to_an_editor_and_back(self):
        client, everything = self.start(), {"textDocument": {"uri": self.root.as_uri()}, "table": ""}
        book = client.request("opengdd/exportTable", everything | {"format": "xlsx"})["text"]
        self.cli("table", "--all", "-o", str(self.scratch / "all.xlsx"))
        self.assertEqual(base64.b64decode(book), (self.scratch / "all.xlsx").read_bytes())
        edited = base64.b64encode((PROJECT / "tests/protocol/workbooks/version-1.xlsx").read_bytes()).decode()
        plan = client.request("opengdd/importTable", everything | {"base64": edited})
        self.assertEqual(([row["id"] for row in plan["rows"]], plan["unchanged"]), (["foes.bat"], 7))

    def test_a_workbook_is_not_overwritten(self):
        self.write("foes.xlsx", "PK", self.scratch)
        done = self.cli("table", "foes", "-o", str(self.scratch / "foes.xlsx"))
        self.assertEqual((done.returncode, (self.scratch / "foes.xlsx").read_text()), (2, "PK"))

    def test_a_dry_run_writes_nothing_and_only_pruning_deletes(self):
        sheet, before = self.scratch / "Foes.csv", (self.root / BAT).read_bytes()
        sheet.write_text("id,hit\nbat,4\nowl,9\n")
        self.assertIn("~ bat: hit 3 -> 4\n- rat\n", self.cli("import", str(sheet), "--prune", "--dry-run").stdout)
        self.assertEqual((self.root / BAT).read_bytes(), before)
        self.assertIn("1 changed, 0 deleted", self.cli("import", str(sheet)).stdout)
        self.assertEqual((self.root / BAT).read_bytes(), before.replace(b"3", b"4"))
        self.assertIn("0 changed, 1 deleted", self.cli("import", str(sheet), "--prune").stdout)
        self.assertFalse((self.root / "collections/foes/rat.json").exists())

    def edit(self, sheet, old, new):
        sheet.write_bytes(sheet.read_bytes().replace(old.encode(), new.encode()))

    def test_one_sheet_is_imported_again_and_again_and_the_package_gains_no_file(self):
        sheet, files = self.scratch / "foes (1).csv", sorted(self.root.rglob("*"))
        self.cli("table", "foes", "-o", str(sheet))
        for old, new in ((3, 4), (4, 5), (5, 3)):
            self.edit(sheet, f"bat,air,{old}", f"bat,air,{new}")
            self.assertIn(f"hit {old} -> {new}", self.cli("import", str(sheet)).stdout)
        self.assertEqual(sorted(self.root.rglob("*")), files)

    def test_a_conflict_stops_the_import_unless_it_is_forced(self):
        sheet = self.scratch / "foes.csv"
        self.cli("table", "foes", "-o", str(sheet))
        self.edit(sheet, "bat,air,3", "bat,air,4")
        self.write(BAT, {"kind": "air", "hit": 7, "time": 2})
        done = self.cli("import", str(sheet))
        self.assertEqual(done.returncode, 1)
        self.assertIn("It was 3, and is now 4 here, and 7 in the design", done.stderr)
        self.assertIn("hit 7 -> 4", self.cli("import", str(sheet), "--force").stdout)

    def test_edits_that_were_never_imported_are_not_overwritten(self):
        sheet = self.scratch / "foes.csv"
        export = ("table", "foes", "-o", str(sheet))
        self.cli(*export)
        self.write("collections/foes/owl.json", {"hit": 1})
        self.assertEqual(self.cli(*export).returncode, 0)
        self.edit(sheet, "bat,air,3", "bat,air,4")
        edited, done = sheet.read_bytes(), self.cli(*export)
        self.assertEqual((done.returncode, sheet.read_bytes()), (2, edited))
        self.assertIn("never imported, in `bat`", done.stderr)
        self.cli("import", str(sheet))
        self.assertEqual(self.cli(*export).returncode, 0)
        for other in ("id,hit\nbat,9\n", "print(1)\n", "\ufeffid,Who,Paid\r\n1,Ann,9\r\n"):
            sheet.write_bytes(other.encode())
            self.assertEqual((self.cli(*export).returncode, self.cli(*export, "--force").returncode), (2, 0))
