"""Real spreadsheet programs read the workbooks that `table` writes, and `import` reads theirs."""

import datetime
import io
import json
import os
import shutil
import subprocess
import unittest.mock
import zipfile

import openpyxl

from tests.exports.test_spreadsheet import write_awkward_records
from tests.harness.package_case import PROJECT, PackageCase

EXAMPLES = ["fenlight", "emberdeep"]
LOCALE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{}</value></prop></item></oor:items>"""


def files_in(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


class Unseekable(io.BytesIO):
    """A ZIP archive that is written to this has its sizes after each file, as Google Sheets' has."""

    def tell(self):
        raise OSError


class Workbook(PackageCase):
    def workbook_of(self, root):
        book = self.scratch / f"{root.name}.xlsx"
        done = self.cli("table", "--all", str(root), "-o", str(book))
        self.assertEqual(done.returncode, 0, done.stderr)
        return book

    def saved_by_libreoffice(self, locale, books):
        profile, saved = self.scratch / f"profile-{locale}", self.scratch / locale
        self.write("user/registrymodifications.xcu", LOCALE.format(locale), profile)
        options = ["--headless", "--convert-to", "xlsx:Calc MS Excel 2007 XML", "--outdir", saved]
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", *options, *books]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        return saved

    def assert_changes_nothing(self, root, book):
        before = files_in(root)
        done = self.cli("import", str(book), str(root), "--prune")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(files_in(root), before)
        self.assertEqual(self.cli("table", "--all", str(root), "-o", str(book)).stderr, "")

    def studio_workbook(self):
        book = openpyxl.Workbook()
        tab = book.active
        tab.title = "Foes"
        tab.append(["Name", "HP", "Twice", "Share", "Born", "Wakes", "Flies"])
        tab.append(["Rat", 1.375, "=B2*2", 0.125, datetime.date(2024, 5, 1), datetime.time(6, 30), True])
        tab.append([None, None, "=B3*2"])
        tab["D2"].number_format = "0%"
        book.save(self.scratch / "studio.xlsx")
        return self.scratch / "studio.xlsx"

    def assert_brings_the_rat(self, book):
        done = self.cli("import", str(book))
        self.assertEqual(done.returncode, 0, done.stderr)
        rat = {"name": "Rat", "hp": 1.375, "twice": 2.75, "share": 0.125, "born": "2024-05-01", "wakes": "06:30:00"}
        self.assertEqual(json.loads((self.root / "collections/foes/rat.json").read_text()), rat | {"flies": "true"})
        shutil.rmtree(self.root / "collections/foes")

    def test_designs_come_back_from_libreoffice_byte_for_byte(self):
        write_awkward_records(self)
        roots = [self.root, *(shutil.copytree(PROJECT / "examples" / name, self.scratch / name) for name in EXAMPLES)]
        books = [*map(self.workbook_of, roots), self.studio_workbook()]
        for locale in ("en-US", "de-DE"):
            saved = self.saved_by_libreoffice(locale, books)
            for root in roots:
                with self.subTest(locale=locale, package=root.name):
                    self.assert_changes_nothing(root, saved / f"{root.name}.xlsx")
            self.assert_brings_the_rat(saved / "studio.xlsx")

    def test_gnumeric_and_openpyxl_change_nothing(self):
        write_awkward_records(self)
        book, saved = self.workbook_of(self.root), self.scratch / "saved.xlsx"
        environment = os.environ | {"LC_ALL": "C.UTF-8", "GSETTINGS_BACKEND": "memory"}
        subprocess.run(["ssconvert", book, saved], env=environment, check=True, capture_output=True)
        self.assert_changes_nothing(self.root, saved)
        openpyxl.load_workbook(book).save(saved)
        self.assert_changes_nothing(self.root, saved)
        subprocess.run(["ssconvert", self.studio_workbook(), saved], env=environment, check=True, capture_output=True)
        self.assert_brings_the_rat(saved)

    def test_zip64_and_sizes_that_follow_the_data_are_read(self):
        stream = Unseekable()
        with (
            zipfile.ZipFile(self.workbook_of(self.root)) as old,
            unittest.mock.patch("zipfile.ZIP64_LIMIT", 1),
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
        ):
            for name in old.namelist():
                new.writestr(name, old.read(name))
        self.write("streamed.xlsx", stream.getvalue(), self.scratch)
        self.assert_changes_nothing(self.root, self.scratch / "streamed.xlsx")

    def test_a_tab_is_ready_to_work_in(self):
        kind = {"type": "string", "options": ["air", "land"], "description": "Where it <lives>."}
        record = {"kind": kind, "hp": {"type": "integer"}, "drops": {"type": "link", "to": "items"}}
        self.write("collections/foes/_collection.json", {"record": record, "_columns": {"twice": "hp * 2"}})
        self.write("collections/foes/a-rat-with-a-long-name.json", {"kind": "land", "hp": 3})
        self.write("collections/items/tail.json", {"name": "Tail"})
        self.cli("table", "foes", "-o", str(self.scratch / "foes.xlsx"))
        book = openpyxl.load_workbook(self.scratch / "foes.xlsx")
        tab = book["foes"]
        self.assertEqual([cell.value for cell in tab[2][:5]], ["a-rat-with-a-long-name", "land", 3, None, 6])
        self.assertEqual((tab.freeze_panes, tab.auto_filter.ref), ("B2", "A1:F2"))
        self.assertEqual(tab["B1"].comment.text, "Where it <lives>.")
        lists = [rule.formula1 for rule in tab.data_validations.dataValidation]
        self.assertEqual((lists, book["_choices"]["A1"].value), (['"air,land"', "'_choices'!$A$1:$A$1"], "tail"))
        self.assertEqual((tab["C2"].font.italic, tab["E2"].font.italic), (False, True))
        self.assertTrue(tab.column_dimensions["A"].width > 22 and tab.column_dimensions["F"].hidden)

        tab["C2"] = 4
        book.save(self.scratch / "foes.xlsx")
        self.assertIn("never imported", self.cli("table", "foes", "-o", str(self.scratch / "foes.xlsx")).stderr)
