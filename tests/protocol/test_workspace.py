"""Which packages the server sees, under which URIs, as folders and files come and go."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.harness.package_case import DANGLING, FILES, MECHANICS, SERVER, TUNING, PackageCase


class Folders(PackageCase):
    def files_with_errors(self, client):
        return sorted(file for file, _ in client.diagnostics())

    def change_folders(self, client, **change):
        event = {kind: [{"uri": root.as_uri(), "name": root.name}] for kind, root in change.items()}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [], **event}})

    def test_folders_are_added_and_removed(self):
        other = self.package("skip")
        self.say("`no.key`", other)
        client = self.start()
        self.change_folders(client, added=other)
        self.assertEqual(self.files_with_errors(client), ["../skip/" + MECHANICS])
        self.change_folders(client, removed=other)
        self.assertEqual(client.codes(), [])

    def test_removing_an_outer_folder_keeps_an_inner_one(self):
        self.say("`no.key`")
        client = self.start(self.scratch)
        self.change_folders(client, added=self.root)
        self.change_folders(client, removed=self.scratch)
        self.assertEqual(client.codes(), [DANGLING])

    def test_with_no_root_a_package_lasts_while_a_file_of_it_is_open(self):
        self.say("`no.key`")
        self.write("collections/foes/slime.json", {})
        client = self.start(rootUri=None, workspaceFolders=None)
        client.open("collections/foes/slime.json")
        self.assertIn(DANGLING, client.codes())
        client.close("collections/foes/slime.json")
        self.assertEqual(client.codes(4), [])

    def test_a_package_inside_another_speaks_for_itself(self):
        self.say("`no.key`", self.package("hop/sequel"))
        self.assertEqual(self.files_with_errors(self.start()), ["sequel/" + MECHANICS])

    def test_the_search_skips_hidden_dependency_and_very_deep_folders(self):
        for folder in (".git/game", "node_modules/game", "Library/game", "a/" * 9 + "found", "a/" * 10 + "deep"):
            self.say("`no.key`", self.package(folder))
        client = self.start(self.scratch)
        self.assertEqual(self.files_with_errors(client), ["a/" * 9 + "found/" + MECHANICS])
        client.open("a/" * 10 + "deep/" + TUNING)
        self.assertEqual(client.codes(), [DANGLING] * 2)

    def test_a_shallow_package_is_found_among_more_folders_than_are_searched(self):
        for n in range(5000):
            (self.scratch / f"assets/{n // 100}/{n}").mkdir(parents=True)
        self.assertIn("12", self.start(self.scratch).hover("hop/" + MECHANICS, "dash.speed"))

    def test_a_folder_name_with_hash_space_and_accent(self):
        root = self.package("C# é 100%")
        self.say("`no.key`", root)
        self.assertEqual(self.files_with_errors(self.start(root)), [MECHANICS])

    def test_a_linked_root_with_a_loop_inside(self):
        self.say("`no.key`")
        (self.scratch / "link").symlink_to(self.root)
        (self.root / "loop").symlink_to(self.root)
        client = self.start(self.scratch / "link")
        client.open(MECHANICS)
        self.assertEqual(self.files_with_errors(client), [MECHANICS])
        client.replace(MECHANICS, "no.key", "gap.width")
        self.assertEqual(client.codes(), [])

    def test_diagnostics_move_to_the_spelling_that_a_file_is_opened_under(self):
        self.say("`no.key`")
        client = self.start()
        client.settle()
        respelled = client.uri(MECHANICS).replace("02-", "02%2D")
        document = {"uri": respelled, "languageId": "text", "version": 1, "text": client.text(MECHANICS)}
        client.notify("textDocument/didOpen", {"textDocument": document})
        sent = [client.receive()["params"] for _ in range(2)]
        self.assertEqual(
            [(p["uri"], len(p["diagnostics"])) for p in sent], [(client.uri(MECHANICS), 0), (respelled, 1)]
        )


class ChangesOnDisk(PackageCase):
    """Nothing here tells the server of a change."""

    program = SERVER

    def start_quietly(self, root=None):
        client = self.start(root, program=self.program)
        self.assertEqual(client.codes(), [])
        return client

    def test_an_atomic_save_and_a_plain_one(self):
        client = self.start_quietly()
        self.write("tuning.tmp", FILES[TUNING].replace("bar.refill", "bar.fill"))
        (self.root / "tuning.tmp").rename(self.root / TUNING)
        client.soon([DANGLING])
        self.write(TUNING, FILES[TUNING])
        client.soon([])

    def test_a_chapter_comes_and_goes(self):
        client = self.start_quietly()
        self.write("06-extra.md", "`no.key`\n")
        client.soon([DANGLING])
        (self.root / "06-extra.md").unlink()
        client.soon([])

    def test_a_package_comes_and_goes(self):
        client = self.start_quietly(self.scratch)
        self.say("`no.key`", self.package("games/skip"))
        client.soon([DANGLING])
        shutil.rmtree(self.scratch / "games")
        client.soon([])

    def test_a_folder_is_renamed_and_then_edited(self):
        self.write("collections/foes/slime.json", {"health": 4})
        self.say("`collections.foes.slime.health`")
        client = self.start_quietly()
        (self.root / "collections/foes").rename(self.root / "collections/.old")
        self.write("collections/.old/slime.json", {"armour": 4})
        (self.root / "collections/.old").rename(self.root / "collections/foes")
        client.soon([DANGLING])
        self.write("collections/foes/slime.json", {"health": 5})
        client.soon([])

    def test_an_unsaved_buffer_wins_until_it_is_closed(self):
        client = self.start_quietly()
        client.open(MECHANICS)
        self.say("`no.key`")
        self.write("06-extra.md", "`no.key`\n")
        client.soon([DANGLING])
        client.close(MECHANICS)
        self.assertEqual(client.codes(), [DANGLING] * 2)


class ChangesOnDiskWithoutWatches(ChangesOnDisk):
    """The server runs in a user namespace of its own, which allows no inotify watch."""

    without_watches = ["unshare", "-Ur", "sh", "-c", 'echo 0 > /proc/sys/user/max_inotify_watches && exec "$@"', "sh"]
    program = [*without_watches, *SERVER]

    def setUp(self):
        if not shutil.which("unshare") or subprocess.run([*self.without_watches, "true"]).returncode != 0:
            self.skipTest("this system does not allow user namespaces")
        super().setUp()


class ChangesBehindAMount(ChangesOnDisk):
    """The server reads through FUSE, where a watch can be set but hears nothing of changes on the other side."""

    def start_quietly(self, root=None):
        mount = tempfile.TemporaryDirectory()
        self.addCleanup(mount.cleanup)
        command = ["bindfs", "--no-allow-other", self.scratch, mount.name]
        if not shutil.which("bindfs") or subprocess.run(command).returncode != 0:
            self.skipTest("this system has no bindfs, or does not allow FUSE")
        self.addCleanup(subprocess.run, ["fusermount3", "-uz", mount.name], check=True)
        return super().start_quietly(Path(mount.name) / (root or self.root).relative_to(self.scratch))
