"""The WebAssembly program (OPENGDD_LSP) prints the very bytes that the native one (OPENGDD_NATIVE) does."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.conformance.test_cases import build_case, load_cases
from tests.harness.package_case import PROJECT, SERVER

NATIVE = [os.environ.get("OPENGDD_NATIVE", str(PROJECT / "build/opengdd-lsp"))]
SAMPLES = [
    *sorted(PROJECT.glob("examples/*/manifest.json")),
    *sorted(PROJECT.glob("tests/conformance/bases/*/manifest.json")),
]
COMMANDS = [
    ["validate", "--json", "--review"],
    ["balance", "--json"],
    ["export"],
    ["export", "--format", "lua"],
    ["export", "--records", "--format", "csharp"],
    ["export", "--records", "--format", "gdscript"],
    ["handoff"],
    ["table", "tuning", "--format", "csv"],
    ["handoff", "--json"],
    ["diff", "--all", str(PROJECT / "examples/dash")],
]


def awkward_tuning(seed):
    """Numbers of every size, also just beside a power of ten, in rules that the proofs must work for."""
    rng = random.Random(seed)

    def number():
        return rng.choice([rng.uniform(1, 10), 1 - 2**-53, 1 + 2**-52, 1 / 3]) * 10.0 ** rng.randint(-12, 22)

    values = {f"n.k{n}": number() for n in range(60)}
    rules = {}
    for n in range(60):
        a, b, c = rng.sample(sorted(values), 3)
        left = rng.choice([f"{a} * {b} + {c}", f"{a} / {b} - {c}", f"floor({a} / {b}) * {c}", f"{a} / ({a} + {b})"])
        side = eval(
            left.replace("n.", "n_").replace("floor", "int"), {k.replace(".", "_"): v for k, v in values.items()}
        )
        rules[f"r{n}"] = f"{left} <= {side + abs(side) * rng.choice([0.001, 0.3, 9])!r}"
    return {"values": values, "ranges": {k: [v / 3, v * 1.7] for k, v in values.items()}, "rules": rules}


class SameResults(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)

    def assert_same(self, *args, cwd=PROJECT):
        native, wasm = (subprocess.run([*each, *args], cwd=cwd, capture_output=True) for each in (NATIVE, SERVER))
        self.assertEqual(wasm.stdout.decode(), native.stdout.decode())
        self.assertEqual((wasm.stderr, wasm.returncode), (native.stderr, native.returncode))
        return native

    def test_on_the_samples(self):
        self.assertTrue(SAMPLES)
        for manifest in SAMPLES:
            for command in COMMANDS:
                with self.subTest(f"{manifest.parent.name}: {command}"):
                    run = self.assert_same(*command, str(manifest.parent))
                    self.assertTrue(run.stdout or b"is open" in run.stderr, run.stderr)

    def test_on_the_conformance_cases(self):
        for index, case in enumerate(load_cases()):
            with self.subTest(case["name"]):
                build_case(case, self.scratch / str(index))
                self.assert_same("validate", "--json", "--review", str(self.scratch / str(index)))

    def test_on_awkward_numbers(self):
        root = shutil.copytree(PROJECT / "examples/dash", self.scratch / "game")
        for chapter in ("02-mechanics.md", "05-build-plan.md"):
            (root / chapter).write_text("# Nothing yet\n")
        for seed in range(4):
            (root / "tuning.json").write_text(json.dumps(awkward_tuning(seed), indent=1))
            for command in COMMANDS:
                with self.subTest(f"seed {seed}: {command}"):
                    self.assertIn(b"k59", self.assert_same(*command, ".", cwd=root).stdout)

    def test_on_the_page(self):
        for manifest in SAMPLES:
            native, wasm = (self.scratch / name for name in ("native.html", "wasm.html"))
            for program, page in ((NATIVE, native), (SERVER, wasm)):
                subprocess.run([*program, "render", "-o", page, manifest.parent], check=True, capture_output=True)
            self.assertEqual(wasm.read_bytes(), native.read_bytes(), manifest.parent.name)

    def test_on_workbooks(self):
        books, game = [self.scratch / name for name in ("native.xlsx", "wasm.xlsx")], PROJECT / "examples/fenlight"
        for program, book in zip((NATIVE, SERVER), books, strict=True):
            subprocess.run([*program, "table", "--all", game, "-o", book], check=True, capture_output=True)
        self.assertEqual(books[1].read_bytes(), books[0].read_bytes())
        self.assertIn(b"+ fang-club", self.assert_same("import", "--dry-run", books[0], "examples/dash").stdout)

    def test_on_solving(self):
        root = shutil.copytree(PROJECT / "examples/dash", self.scratch / "game")
        for seed in range(4):
            tuning = awkward_tuning(seed)
            tuning["values"] = {key: high for key, (_, high) in tuning["ranges"].items()}
            (root / "tuning.json").write_text(json.dumps(tuning))
            self.assertIn(b'"changes"', self.assert_same("solve", "--json", str(root)).stdout, seed)

    def test_on_misuse(self):
        for args in (["--help"], ["--version"], ["nonsense"], ["validate", "no/such/folder"], ["init", "README.md"]):
            with self.subTest(args):
                self.assert_same(*args)
