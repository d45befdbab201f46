"""The merge driver, with real git."""

import json
import os
import shutil
import subprocess
import unittest

from tests.harness.package_case import FILES, TUNING, PackageCase

HALL = "collections/rooms/hall.json"


@unittest.skipUnless(shutil.which("git"), "needs git")
class MergeTest(PackageCase):
    def setUp(self):
        super().setUp()
        self.root = self.package("it's 100% Füchse")
        doors = {"type": "link", "to": "rooms", "many": True}
        self.write("collections/rooms/_collection.json", {"record": {"doors": doors}})
        self.write(HALL, {"doors": ["hall"]})
        self.git("init", "-b", "main")
        self.assertIn("every other clone", self.cli("merge", "--install").stdout)
        self.commit({})

    def git(self, *arguments):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        command = ["git", *settings, *arguments]
        return subprocess.run(command, cwd=self.scratch, check=False, capture_output=True, text=True)

    def commit(self, files):
        for name, content in files.items():
            self.write(name, content)
        self.git("add", ".")
        self.git("commit", "-m", "Design")

    def join(self, ours, theirs, how="merge"):
        self.git("checkout", "-B", "theirs")
        self.commit(theirs)
        self.git("checkout", "main")
        self.commit(ours)
        return self.git(how, "theirs")

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def test_neighbouring_keys_links_and_new_files_need_no_hand_in_a_rebase(self):
        tuning, cellar = FILES[TUNING], "collections/rooms/cellar.json"
        ours = {TUNING: tuning.replace(": 12", ": 14"), HALL: {"doors": ["hall", "cellar"]}, cellar: {"_a": 1}}
        theirs = {TUNING: tuning.replace("0.15", "0.20"), HALL: {"doors": ["attic"]}, cellar: {"_b": 2}}
        done = self.join(ours, theirs, "rebase")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.read(TUNING), tuning.replace(": 12", ": 14").replace("0.15", "0.20"))
        self.assertEqual(sorted(json.loads(self.read(HALL))["doors"]), ["attic", "cellar"])
        self.assertEqual(json.loads(self.read(cellar)), {"_a": 1, "_b": 2})
        self.assertEqual(self.git("status", "--porcelain", "--ignored").stdout, "")

    def test_a_conflict_names_its_key_and_has_the_marker_size_that_git_asks_for(self):
        self.write(".gitattributes", self.read(".gitattributes") + "*.json conflict-marker-size=9\n")
        theirs = FILES[TUNING].replace(": 12", ": 16").replace("0.15", "0.2")
        self.commit({})
        done = self.join({TUNING: FILES[TUNING].replace(": 12", ": 14")}, {TUNING: theirs})
        self.assertIn("tuning.json: both sides changed `values.dash.speed`", done.stderr)
        line = '    "dash.speed": {},\n'.format
        marked = f"<<<<<<<<< ours\n{line(14)}=========\n{line(16)}>>>>>>>>> theirs\n"
        self.assertEqual((done.returncode, self.read(TUNING)), (1, theirs.replace(line(16), marked)))

    def test_a_file_that_does_not_parse_is_merged_by_git(self):
        ours = FILES[TUNING].replace(": 12", ": 14,")
        done = self.join({TUNING: ours}, {TUNING: FILES[TUNING].replace("1.5]", "2]")})
        self.assertEqual((done.returncode, self.read(TUNING)), (0, ours.replace("1.5]", "2]")))
        self.assertIn("line by line", done.stderr)

    @unittest.skipIf(shutil.which("opengdd-lsp") or os.name != "posix", "the program is on the PATH")
    def test_git_marks_its_own_conflicts_once_the_program_has_gone(self):
        driver = self.git("config", "merge.opengdd.driver").stdout.strip()
        self.git("config", "merge.opengdd.driver", driver.replace("test -f '", "test -f '/gone"))
        self.join({TUNING: FILES[TUNING].replace(": 12", ": 14")}, {TUNING: FILES[TUNING].replace("0.15", "0.2")})
        self.assertRegex(self.read(TUNING), r"(?s)<<<<<<< ours.*14.*=======.*0\.2.*>>>>>>> theirs")

    def test_our_encoding_stays(self):
        for encoding in ("utf-8-sig", "utf-16-le", "utf-16-be"):
            mark = "" if encoding == "utf-8-sig" else "\ufeff"
            self.write("base", '{"a": 1, "b": 2}')
            self.write("ours", f'{mark}{{"a": 3, "b": 2}}'.encode(encoding))
            self.write("theirs", '{"a": 1, "b": "ü"}')
            self.assertEqual(self.cli("merge", "base", "ours", "theirs").returncode, 0)
            self.assertEqual((self.root / "ours").read_bytes(), f'{mark}{{"a": 3, "b": "ü"}}'.encode(encoding))

    def test_installing_again_changes_nothing_and_the_package_stays_valid(self):
        self.assertNotIn("Commit", self.cli("merge", "--install").stdout)
        self.assertEqual(self.git("status", "--porcelain").stdout, "")
        self.assertEqual(self.cli("validate").returncode, 0)
        self.assertIn("manifest.json", self.cli("merge", "--install", "..").stderr)
