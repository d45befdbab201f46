"""A real spreadsheet program opens what `table` prints and saves it again, and importing that changes nothing."""

import csv
import os
import subprocess

from tests.harness.package_case import PackageCase

TEXTS = [
    *("=1+1", "+1", "-2", "@home", "=SUM(A1:A2)", "'Tis", "'=1", "007", "1e5", "3-4", "1/2", "12:30", "50%", "$5"),
    *("May 4", "TRUE", "#N/A", " padded ", 'say "hi"', "a,b;c\td", "two\nlines", "two\r\nlines", "Bât 剣 😀"),
]
NUMBERS = [0.1, 1 / 3, 0.1 + 0.2, 0.5901639344262295, -2, 1e-7, 1e21, 123456789012, 1.125, None]
SCHEMA = {
    "record": {
        "name": {"type": "string"},
        "size": {"type": "number", "open": True},
        "map": {"type": "grid"},
        "next": {"type": "link", "to": "things", "many": True},
        "parts": {"type": "list", "of": {"thing": {"type": "link", "to": "things"}, "count": {"type": "integer"}}},
    },
}


def write_awkward_records(case):
    case.write("collections/things/_collection.json", SCHEMA)
    for index, text in enumerate(TEXTS):
        record = {"name": text, "size": NUMBERS[index % len(NUMBERS)], "map": ["=1", ".#"], "next": ["1-1", "1-2"]}
        case.write(f"collections/things/1-{index}.json", record | {"parts": [{"thing": "1-3", "count": 2}]})
        case.write(f"collections/free/{index:03}.json", {"any": text if index % 2 else index, "flag": index < 3})


class Spreadsheet(PackageCase):
    def setUp(self):
        super().setUp()
        write_awkward_records(self)

    def saved_by_gnumeric(self, table, *options):
        """By way of an Excel workbook."""
        names = [str(self.scratch / name) for name in ("out.csv", "book.xlsx", f"{table}.csv")]
        self.assertEqual(self.cli("table", table, "--format", "csv", "-o", names[0]).returncode, 0)
        for arguments in (names[:2], [*options, *names[1:]]):
            environment = os.environ | {"LC_ALL": "C.UTF-8", "GSETTINGS_BACKEND": "memory"}
            subprocess.run(["ssconvert", *arguments], env=environment, check=True, capture_output=True)
        return names[2]

    def test_a_saved_sheet_changes_nothing(self):
        as_shown = ["-T", "Gnumeric_stf:stf_assistant", "-O", "separator=; eol=windows format=preserve"]
        for table, rows in (("things", len(TEXTS)), ("free", len(TEXTS)), ("tuning", 5)):
            for options in ([], as_shown):
                with self.subTest(table=table, options=options):
                    done = self.cli("import", self.saved_by_gnumeric(table, *options), "--prune", "--dry-run")
                    self.assertEqual(done.stderr, "")
                    self.assertIn(f"0 added, 0 changed, 0 deleted, {rows} unchanged", done.stdout)

    def test_no_text_is_run_as_a_formula(self):
        with open(self.saved_by_gnumeric("things"), encoding="utf-8", newline="") as file:
            names = {row["name"].lstrip("'") for row in csv.DictReader(file)}
        self.assertLessEqual({"=1+1", "=SUM(A1:A2)", "007", "3-4", "Bât 剣 😀"}, names)

    def test_a_sheet_that_was_saved_as_a_workbook_changes_nothing(self):
        self.saved_by_gnumeric("things")
        done = self.cli("import", str(self.scratch / "book.xlsx"), "--prune", "--dry-run")
        self.assertIn(f"things: 0 added, 0 changed, 0 deleted, {len(TEXTS)} unchanged", done.stdout, done.stderr)
