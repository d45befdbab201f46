"""`export --watch` on a real disk, through the ways in which editors and git change files."""

import json
import shutil
import subprocess
import time
from contextlib import suppress

from tests.harness.package_case import FILES, SERVER, TUNING, PackageCase


class Watch(PackageCase):
    def setUp(self):
        super().setUp()
        self.out, self.log = self.scratch / "numbers.json", self.scratch / "log"
        with self.log.open("wb") as log:
            watcher = subprocess.Popen(
                [*SERVER, "export", "--records", "--watch", "-o", self.out, self.root], stderr=log
            )
        self.addCleanup(watcher.wait)
        self.addCleanup(watcher.kill)
        self.until_speed_is(12)

    def until(self, holds):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with suppress(FileNotFoundError):
                if holds():
                    return
            time.sleep(0.01)
        self.fail(self.log.read_text())

    def exported(self):
        return json.loads(self.out.read_bytes())

    def until_speed_is(self, speed):
        self.until(lambda: self.exported()["values"]["dash.speed"] == speed)

    def save(self, speed, name=TUNING):
        self.write(name, FILES[TUNING].replace(": 12", f": {speed}"))

    def test_saves_in_place_and_by_rename(self):
        self.save(13)
        self.until_speed_is(13)
        self.save(14, "draft")
        (self.root / "draft").replace(self.root / TUNING)
        self.until_speed_is(14)

    def test_a_new_collection_and_a_removed_record(self):
        self.write("collections/foes/rat.json", {"speed": 1})
        self.until(lambda: self.exported()["collections"] == {"foes": {"rat": {"speed": 1}}})
        (self.root / "collections/foes/rat.json").unlink()
        self.until(lambda: self.exported()["collections"] == {"foes": {}})

    def test_a_package_that_goes_and_comes_back(self):
        shutil.rmtree(self.root)
        self.until(lambda: "stays as it is" in self.log.read_text())
        self.until_speed_is(12)
        self.package("hop")
        for speed in (15, 16):
            self.save(speed)
            self.until_speed_is(speed)
