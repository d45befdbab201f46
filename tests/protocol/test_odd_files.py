"""Links, special files and files that cannot be read. A file that was not read never yields PASS."""

import json
import os
import shutil
import subprocess
import threading

from tests.harness.package_case import DANGLING, FILES, MECHANICS, PROJECT, SERVER, TUNING, PackageCase

SECRET = "beyond-the-package"


class OddFiles(PackageCase):
    def use_every_mechanism(self):
        """Gives the paths of all the folders and files that the format defines."""
        shutil.rmtree(self.root)
        shutil.copytree(PROJECT / "examples/tower-rooms", self.root)
        paths = [path.relative_to(self.root) for path in self.root.rglob("*")]
        names = [
            p for p in paths if p.parts[0] in ("collections", "contracts") or p.suffix == ".json" or p.match("0*.md")
        ]
        one_of_a_kind = {(len(p.parts), p.parts[0], p.name[0] == "_", p.name.endswith(".pack.json")): p for p in names}
        return [str(p) for p in sorted(one_of_a_kind.values()) if p.name != "opengdd-build.json"]

    def unprivileged(self):
        """The server, as a user whom permissions bind."""
        if os.geteuid() != 0:
            return SERVER
        return ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all", *SERVER]

    def test_nothing_unreadable_passes(self):
        for name in [*self.use_every_mechanism(), ""]:
            path = self.root / name
            mode = path.stat().st_mode
            for forbidding in (0o000, 0o444, 0o111) if path.is_dir() else (0o000,):
                with self.subTest(name=name, mode=oct(forbidding)):
                    path.chmod(forbidding)
                    try:
                        run = subprocess.run(
                            [*self.unprivileged(), "validate", self.root], capture_output=True, text=True
                        )
                    finally:
                        path.chmod(mode)
                    self.assertEqual(run.returncode, 1)
                    self.assertRegex(run.stdout, "ERROR .*permission denied")

    def test_a_file_that_becomes_readable_is_read(self):
        self.say("`no.key`")
        (self.root / MECHANICS).chmod(0)
        client = self.start(program=self.unprivileged())
        self.assertEqual(client.codes(), ["PACKAGE_REQUIRED_FILE"])
        (self.root / MECHANICS).chmod(0o644)
        client.soon([DANGLING])

    def test_a_pipe_or_a_link_loop_in_place_of_a_file_fails_at_once(self):
        for name in self.use_every_mechanism():
            if name.endswith(".md") and name not in FILES:
                continue  # Only an ordinary file is an optional chapter.
            path = self.root / name
            path.rename(self.scratch / "aside")
            for kind, make in (("pipe", os.mkfifo), ("loop", lambda path: path.symlink_to(path))):
                with self.subTest(name=name, kind=kind):
                    make(path)
                    verdict = self.report()["verdict"]
                    path.unlink()
                    self.assertEqual(verdict, "FAIL")
            (self.scratch / "aside").rename(path)

    def test_special_files_beside_the_package_are_passed_over(self):
        os.mkfifo(self.root / "notes.md")
        (self.root / "again").symlink_to(".")
        (self.root / "broken.txt").symlink_to("nowhere")
        (self.root / os.fsdecode(b"caf\xe9.txt")).write_text("A name that is not UTF-8.")
        self.assertEqual(self.report()["verdict"], "PASS")
        self.assertEqual(self.start().codes(), [])

    def test_no_link_or_path_leads_out_of_the_package(self):
        outside = self.scratch / "outside"
        self.write("secret.md", f"# {SECRET}\n\n`{SECRET}.key`\n", outside)
        self.write("foes/secret.json", f'{{"a": {SECRET}}}', outside)
        self.write("art/seen.png", "", outside)
        for name, target in {
            "06-linked.md": "secret.md",
            "clocks.json": "foes/secret.json",
            "collections/foes": "foes",
            "contracts": "foes",
            "art": "art",
            "notes.md": "secret.md",
        }.items():
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).symlink_to(outside / target)
        self.say("See [it](../outside/secret.md#nothing), [this](notes.md#nothing) and [that](art/../secret.md#no).")
        images = ["art/seen.png", "../outside/art/seen.png", str(outside / "art/seen.png")]
        references = [{"from": "a sketch", "what": ["light"], "image": image, "license": "CC0-1.0"} for image in images]
        self.write(
            "direction.json", {"mood": {"calm": {"intent": "Calm.", "borrows": references, "anti": ["not loud"]}}}
        )

        # A read would move the time of last access.
        files = [path for path in outside.rglob("*") if path.is_file()]
        for path in files:
            os.utime(path, (0, 0))
        report = self.report()
        client = self.start()
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": client.uri("art/seen.png"), "type": 1}]})
        self.assertNotIn(SECRET, json.dumps([report, client.diagnostics(4)]))
        self.assertEqual([path.stat().st_atime for path in files], [0] * len(files))
        self.assertEqual(sum("seen.png" in item["message"] for item in report["findings"]), len(images))

    def test_a_link_inside_the_package_is_followed(self):
        (self.root / "data").mkdir()
        (self.root / TUNING).rename(self.root / "data/numbers.json")
        (self.root / TUNING).symlink_to("data/numbers.json")
        client = self.start()
        self.assertEqual(client.codes(), [])
        self.write("data/numbers.json", FILES[TUNING].replace("bar.refill", "bar.fill"))
        client.soon([DANGLING])

    def test_files_that_vanish_while_they_are_read_leave_nothing_behind(self):
        def churn():
            for n in range(300):
                self.write(f"collections/foes/foe-{n}.json", "{")
                self.write("06-extra.md", "`no.key`\n" * 50)
                shutil.rmtree(self.root / "collections")
                (self.root / "06-extra.md").unlink()

        client = self.start()
        writer = threading.Thread(target=churn)
        writer.start()
        changes = [{"uri": client.uri(name), "type": 2} for name in ("collections", "06-extra.md")]
        while writer.is_alive():
            client.notify("workspace/didChangeWatchedFiles", {"changes": changes})
            client.settle()
        self.say("`no.key`")
        client.soon([DANGLING])
