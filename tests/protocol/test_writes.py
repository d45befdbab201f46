"""Writes on a real disk, with real signals. tests/unit/writes_test.cpp tries every point of a write."""

import json
import signal
import subprocess
import time

from tests.harness.package_case import FILES, SERVER, TUNING, PackageCase

ROWS = 400
RAT = "collections/foes/rat.json"


class WritingCase(PackageCase):
    def contents(self):
        return {path: path.read_bytes() if path.is_file() else None for path in self.scratch.rglob("*")}

    def write_foes(self):
        for n in range(ROWS):
            self.write(f"collections/foes/f{n}.json", {"hp": 1})

    def hit_points(self):
        return {json.loads(path.read_bytes())["hp"] for path in (self.root / "collections/foes").iterdir()}

    def start_import(self, hp, program=SERVER):
        self.write(f"{hp}.csv", "id,hp\n" + "".join(f"f{n},{hp}\n" for n in range(ROWS)), self.scratch)
        command = [*program, "import", self.scratch / f"{hp}.csv", "--into", "foes"]
        process = subprocess.Popen(command, cwd=self.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def interrupt_import(self, hp, number, program=SERVER):
        """Sends the signal as soon as the first record has changed."""
        process = self.start_import(hp, program)
        while process.poll() is None and str(hp) not in (self.root / "collections/foes/f0.json").read_text():
            time.sleep(0.0002)
        process.send_signal(number)
        process.wait(120)

    def assert_whole(self, *allowed):
        self.assertIn(self.hit_points(), [{hp} for hp in allowed])
        self.assertEqual(list(self.root.rglob(".*")), [])

    def assert_one_after_the_other(self, *programs):
        self.write_foes()
        processes = {hp: self.start_import(hp, program) for hp, program in enumerate(programs, 2)}
        codes = {hp: process.wait(120) for hp, process in processes.items()}
        self.assertLessEqual(set(codes.values()), {0, 2})
        self.assert_whole(*(hp for hp, code in codes.items() if code == 0))


class Writes(WritingCase):
    def import_rows(self, rows, *options):
        self.write("foes.csv", "id,hp\n" + rows, self.scratch)
        return self.cli("import", self.scratch / "foes.csv", *options)

    def assert_import_stops(self, reason, rows, *options):
        self.write("foes.csv", "id,hp\n" + rows, self.scratch)
        before = self.contents()
        done = self.import_rows(rows, *options)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(reason, done.stderr)
        self.assertEqual(self.contents(), before)

    def test_a_signal_waits_for_the_change(self):
        self.write_foes()
        for hp, number in enumerate((signal.SIGINT, signal.SIGTERM, signal.SIGHUP), 2):
            self.interrupt_import(hp, number)
            self.assert_whole(hp)

    def test_the_next_command_makes_a_killed_import_whole(self):
        self.write_foes()
        self.interrupt_import(2, signal.SIGKILL)
        self.assertNotEqual(self.report()["verdict"], "FAIL")
        self.assert_whole(1, 2)
        self.assertEqual(self.start_import(2).wait(120), 0)
        self.assert_whole(2)

    def test_imports_at_once_do_not_mix(self):
        self.assert_one_after_the_other(SERVER, SERVER, SERVER)

    def test_a_link_at_a_record_is_not_written_through(self):
        self.write(RAT, {"hp": 1})
        (self.root / "collections/foes/bat.json").symlink_to("rat.json")
        self.assert_import_stops("link", "rat,1\nbat,9\n")

    def test_a_link_to_a_folder_is_not_written_through(self):
        (self.scratch / "outside").mkdir()
        for name in ("collections", "collections/foes"):
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).symlink_to(self.scratch / "outside")
            self.assert_import_stops("collections", "rat,1\n")
            (self.root / name).unlink()

    def test_a_link_that_leads_nowhere_creates_nothing(self):
        self.write(RAT, {"hp": 1})
        (self.root / "collections/foes/bat.json").symlink_to(self.scratch / "outside.json")
        self.assert_import_stops("bat.json", "rat,1\nbat,9\n")

    def test_a_linked_tuning_inside_the_package_stays_a_link(self):
        self.write("data/numbers.json", FILES[TUNING])
        (self.root / TUNING).unlink()
        (self.root / TUNING).symlink_to("data/numbers.json")
        self.write("tuning.csv", "key,value\ndash.speed,13\n", self.scratch)
        self.assertEqual(self.cli("import", self.scratch / "tuning.csv").returncode, 0)
        self.assertEqual(self.cli("export", "--force", "-o", "data/numbers.json").returncode, 2)
        self.assertTrue((self.root / TUNING).is_symlink())
        self.assertIn('"dash.speed": 13', (self.root / TUNING).read_text())

    def test_a_journal_does_not_lead_through_a_link(self):
        self.write("outside/rat.json", "new", self.scratch)
        (self.root / "collections").symlink_to(self.scratch / "outside")
        self.write(".opengdd-lsp-writing-2147483647/journal", "r20:collections/rat.json3:old3:new")
        done = self.cli("validate")
        self.assertEqual(done.returncode, 2)
        self.assertIn("collections/rat.json", done.stderr)
        self.assertEqual((self.scratch / "outside/rat.json").read_text(), "new")

    def test_a_link_in_a_work_folder_is_not_written_through(self):
        self.write("outside.txt", "mine", self.scratch)
        self.write(RAT, '{"hp": 2}')
        self.write(".opengdd-lsp-writing-2147483647/journal", f'r25:{RAT}9:{{"hp": 1}}9:{{"hp": 2}}')
        (self.root / ".opengdd-lsp-writing-2147483647/spare").symlink_to(self.scratch / "outside.txt")
        self.assertIn("undone", self.cli("validate").stderr)
        self.assertEqual((self.scratch / "outside.txt").read_text(), "mine")
        self.assert_whole(1)

    def test_a_read_only_record_is_neither_changed_nor_pruned(self):
        self.write(RAT, {"hp": 1})
        self.write("collections/foes/bat.json", {"hp": 1})
        (self.root / RAT).chmod(0o444)
        self.assert_import_stops("read-only", "bat,2\nrat,2\n")
        self.assert_import_stops("read-only", "bat,2\n", "--prune")

    def test_a_record_keeps_its_permissions(self):
        self.write(RAT, {"hp": 1})
        (self.root / RAT).chmod(0o640)
        self.assertEqual(self.import_rows("rat,2\n").returncode, 0)
        self.assertEqual((self.root / RAT).stat().st_mode & 0o777, 0o640)
