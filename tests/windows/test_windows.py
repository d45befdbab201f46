"""What differs on Windows, for the Windows build under Wine. scripts/test-packages puts the scratch folder on C:."""

import json
import os
from pathlib import Path
from urllib.parse import quote, unquote

from tests.harness.lsp_client import Client
from tests.harness.package_case import DANGLING, FILES, MECHANICS, SERVER, TUNING, PackageCase, pick

FOLDER = "Füchse 狐 🦊"


def drive_c():
    return Path(os.environ["WINEPREFIX"], "drive_c").resolve()


def windows_path(path):
    return "\\".join(["C:", *path.relative_to(drive_c()).parts])


def windows_uri(path, drive):
    return f"file:///{drive}/{quote(path.relative_to(drive_c()).as_posix())}"


class WindowsClient(Client):
    """Spells the drive in its URIs as `drive`: VS Code sends c%3A, and Neovim C:."""

    def __init__(self, root, drive):
        self.drive = drive
        folder = windows_uri(root, drive)
        super().__init__(SERVER, root, processId=None, rootUri=folder, workspaceFolders=[{"uri": folder, "name": ""}])

    def uri(self, name):
        return windows_uri(self.root / name, self.drive)

    def name(self, uri):
        return os.path.relpath(drive_c() / unquote(uri)[len("file:///c:/") :], self.root)

    def files_with_findings(self):
        self.settle()
        return [uri for uri, findings in self.published.items() if any(f["severity"] == 1 for f in findings)]


class Windows(PackageCase):
    def setUp(self):
        super().setUp()
        self.root = self.package(FOLDER)

    def connect(self, drive="c%3A"):
        client = WindowsClient(self.root, drive)
        self.addCleanup(client.__exit__)
        return client

    def test_a_missing_value_is_created_in_a_folder_with_a_non_ascii_name(self):
        self.write(TUNING, FILES[TUNING].replace("\n", "\r\n"))
        self.say("It costs `dash.cost`.")
        client = self.connect()
        self.assertEqual(client.files_with_findings(), [client.uri(MECHANICS)])
        self.assertIn("12", client.hover(MECHANICS, "dash.speed"))
        client.apply(pick(client.actions(MECHANICS, "dash.cost"), "Create missing value"))
        self.assertIn('\r\n    "dash.cost": 0,\r\n', client.text(TUNING))
        self.assertEqual(client.codes(), [])

    def test_both_spellings_of_a_drive_are_one_file(self):
        self.say("It costs `dash.cost`.")
        for folder_drive, file_drive in (("c%3A", "C:"), ("C:", "c%3A")):
            with self.subTest(folder=folder_drive, file=file_drive):
                client = self.connect(folder_drive)
                self.assertEqual(client.codes(), [DANGLING])
                client.drive = file_drive
                client.open(MECHANICS)
                self.assertEqual(client.files_with_findings(), [client.uri(MECHANICS)])
                client.replace(MECHANICS, "dash.cost", "dash.speed")
                self.assertEqual(client.codes(), [])

    def test_standard_input_is_binary(self):
        # In text mode, Windows drops each carriage return, and ends the input at Ctrl+Z.
        client = self.connect()
        for body in (b'{\r\n"jsonrpc": "2.0",\r\n"method": "$/unknown"\r\n}', b"\x1a"):
            client.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.assertIn("12", client.hover(MECHANICS, "dash.speed"))

    def test_a_change_on_disk_shows(self):
        client = self.connect()
        self.assertEqual(client.codes(), [])
        self.write("06-Räume.md", "It costs `dash.cost`.\n")
        client.soon([DANGLING])
        self.assertEqual(client.files_with_findings(), [client.uri("06-Räume.md")])

    def test_the_server_ends_with_its_input(self):
        client = self.connect()
        client.request("shutdown", None)
        client.process.stdin.close()
        self.assertEqual(client.process.wait(60), 0)

    def test_the_command_line_takes_windows_paths(self):
        folder = windows_path(self.scratch / "Новая игра" / FOLDER)
        self.assertEqual(self.cli("init", folder).returncode, 0)
        self.assertTrue((self.scratch / "Новая игра" / FOLDER / TUNING).is_file())
        report = json.loads(self.cli("validate", "--json", folder + "\\").stdout)
        self.assertEqual(report["verdict"], "PASS")
        self.assertIn(FOLDER, report["package"]["path"])
        self.assertEqual(self.cli("init", folder).returncode, 2)

    def import_foes(self, rows, *options):
        self.write("foes.csv", "id,hp\n" + rows, self.scratch)
        return self.cli("import", windows_path(self.scratch / "foes.csv"), windows_path(self.root), *options)

    def test_an_import_replaces_and_removes_records_but_no_read_only_one(self):
        foes = self.root / "collections/foes"
        self.assertEqual(self.import_foes("rat,1\nbat,1\nowl,1\n").returncode, 0)
        self.assertEqual(self.import_foes("rat,2\nbat,2\n", "--prune").returncode, 0)
        self.assertFalse((foes / "owl.json").exists())
        (foes / "bat.json").chmod(0o444)
        self.assertIn("read-only", self.import_foes("rat,3\n", "--prune").stderr)
        self.assertEqual(json.loads((foes / "rat.json").read_bytes()), {"hp": 2})
        self.assertEqual(list(self.root.glob(".*")), [])

    def test_a_change_that_was_cut_short_is_undone(self):
        self.write("06-Räume.md", "new")
        self.write(".opengdd-lsp-writing-999996/journal", "r12:06-Räume.md3:old3:new")
        self.assertIn("undone", self.cli("validate", windows_path(self.root)).stderr)
        self.assertEqual((self.root / "06-Räume.md").read_text(), "old")
        self.assertEqual(list(self.root.glob(".*")), [])

    def test_the_log_file_may_have_a_non_ascii_name(self):
        log = self.root / "журнал.log"
        self.start(arguments=("--log-file", windows_path(log)), processId=None).settle()
        self.assertTrue(log.is_file())
