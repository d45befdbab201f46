"""With too little memory, the WebAssembly program says so."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.harness.generate_package import generate
from tests.harness.lsp_client import Client
from tests.harness.package_case import SERVER

# 32 MiB
STARVED = ["node", "--wasm-max-mem-pages=512", *SERVER]


class Memory(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.root = Path(scratch.name)
        generate(cls.root, 8)

    def test_a_command_names_the_cause(self):
        run = subprocess.run([*STARVED, "validate", str(self.root)], capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn("not enough memory", run.stderr)

    def test_the_server_tells_the_user_and_ends(self):
        with Client(STARVED, self.root) as client:
            message = client.receive()
            self.assertEqual(message["method"], "window/showMessage")
            self.assertIn("not enough memory", message["params"]["message"])
            self.assertEqual(client.process.wait(60), 1)
