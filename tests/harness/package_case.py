"""A test case with a small package in a scratch folder, and the server under test."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
import unittest.mock
from pathlib import Path

from tests.harness.lsp_client import Client

PROJECT = Path(__file__).resolve().parents[2]
# A command line, so that it can name an emulator before the program.
SERVER = shlex.split(os.environ.get("OPENGDD_LSP", shlex.quote(str(PROJECT / "build/opengdd-lsp"))))
IS_SANITIZED = "ASAN_OPTIONS" in os.environ

MECHANICS, TUNING = "02-mechanics.md", "tuning.json"
DANGLING = "PROSE_CITATION_DANGLING"

FILES = {
    "manifest.json": """{
  "opengdd": "0.9", "id": "hop", "version": "1.0.0", "title": "Hop",
  "designer": { "name": "Test data" },
  "target": { "platform": "web-2d", "genre": "platformer" }
}
""",
    "01-overview.md": "# Hop\n\n```fantasy\nYou dash over gaps.\nFeel: quick, light, exact.\nNOT: slow.\n```\n",
    MECHANICS: """# Mechanics

## Dash

A dash moves at `dash.speed` for `dash.duration`, and clears `gap.width`.
It is ready again after `dash.cooldown`. The bar refills in `bar.refill`.

| Verb | Limit |
| --- | --- |
| dash | `rules.covers-the-gap` and `ranges.dash.speed` |

A landing stuns for 0.35 seconds.

```text
`dash.speed` and `not.cited` are only examples here
```
""",
    "05-build-plan.md": "# Build plan\n\n## Stage 1\n\nBuild the dash at `dash.speed`.\n",
    TUNING: """{
  "values": {
    "dash.speed": 12,
    "dash.duration": 0.15,
    "dash.cooldown": 0.60,
    "gap.width": 1
  },
  "open": {
    "bar.refill": 3
  },
  "ranges": {
    "dash.speed": [8, 20],
    "dash.duration": [0.1, 0.3],
    "dash.cooldown": [0.3, 1.5]
  },
  "rules": {
    "one-at-a-time": "dash.cooldown >= dash.duration",
    "covers-the-gap": "dash.speed * dash.duration >= gap.width"
  }
}
""",
}


class PackageCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.root = self.package("hop")
        state = tempfile.TemporaryDirectory()
        self.addCleanup(state.cleanup)
        self.enterContext(unittest.mock.patch.dict(os.environ, XDG_STATE_HOME=state.name))

    def package(self, folder):
        for name, text in FILES.items():
            self.write(name, text, self.scratch / folder)
        return self.scratch / folder

    def write(self, name, content, root=None):
        path = (root or self.root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=2) + "\n"
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def say(self, line, root=None):
        """Add a paragraph to the mechanics chapter on disk."""
        self.write(MECHANICS, f"{FILES[MECHANICS]}\n{line}\n", root)

    def start(self, root=None, arguments=("--stdio",), program=SERVER, **initialize):
        client = Client([*program, *arguments], root or self.root, **initialize)
        self.addCleanup(client.__exit__)
        return client

    def cli(self, *arguments, program=SERVER):
        return subprocess.run([*program, *arguments], cwd=self.root, capture_output=True, text=True, timeout=120)

    def report(self, folder=".", program=SERVER):
        """What `validate --json` says."""
        return json.loads(self.cli("validate", "--json", folder, program=program).stdout)

    def assert_refused(self, report, name, reason):
        """The package fails, with a finding on this file that gives the reason."""
        self.assertEqual(report["verdict"], "FAIL")
        self.assertIn(reason, " ".join(item["message"] for item in report["findings"] if item["file"] == name))


def pick(actions, words):
    """The edit of the first action whose title has these words."""
    chosen = [action for action in actions if words.lower() in action["title"].lower()]
    assert chosen, f"no action titled {words!r} among {[action['title'] for action in actions]}"
    return chosen[0]["edit"]
