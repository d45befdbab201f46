"""A test case that hands exports to real compilers and interpreters."""

import os
import shutil
import struct
import subprocess

from tests.harness.package_case import PackageCase


def bits_of(number):
    return struct.unpack("<q", struct.pack("<d", number))[0]


class RuntimeCase(PackageCase):
    def need(self, *programs):
        for program in programs:
            if shutil.which(program) is None:
                give_up = self.fail if os.environ.get("CI") == "true" else self.skipTest
                give_up(f"NOT RUN: {program} is not installed")

    def attempt(self, *command, folder=None):
        home = {"HOME": str(self.scratch), "XDG_DATA_HOME": str(self.scratch), "LANG": "C.UTF-8"}
        return subprocess.run(
            command, cwd=folder or self.scratch, env=os.environ | home, capture_output=True, text=True, timeout=120
        )

    def output_of(self, *command, folder=None):
        result = self.attempt(*command, folder=folder)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout
