"""A long sitting leaves the memory flat, and the diagnostics equal to a fresh start's.

SOAK_EDITS=100000 runs it at full length, which takes about a minute.
"""

import json
import os
import random
import re
import shutil

from tests.harness.package_case import IS_SANITIZED, PROJECT, PackageCase

EDITS = int(os.environ.get("SOAK_EDITS", "300" if IS_SANITIZED else "2000"))
WORD = re.compile(r"[A-Za-z0-9_-]+")


def edited(text, rng, new_name):
    at = rng.randrange(len(text) + 1)
    word = WORD.search(text, at)
    if word and rng.random() < 0.6:
        return text[: word.start()] + rng.choice([new_name, str(rng.randrange(100))]) + text[word.end() :]
    typed = rng.choice(
        [f" `{new_name}.key` ", f'"{new_name}.key": 1, ', f"\n## {new_name}\n", "\n", '"', "`", "🚀", ""]
    )
    return text[:at] + typed + text[at + rng.choice([0, 0, 1, 20]) :]


class Soak(PackageCase):
    def shown(self, client):
        return sorted(json.dumps(item) for item in client.diagnostics(4))

    def assert_equals_a_fresh_start(self, client):
        fresh = self.start(client.root)
        for name, text in client.buffers.items():
            fresh.open(name, text)
        self.assertEqual(self.shown(client), self.shown(fresh))

    def test_random_edits_with_ever_new_names(self):
        root = shutil.copytree(PROJECT / "examples/tower-rooms", self.scratch / "tower-rooms")
        names = sorted(str(path.relative_to(root)) for path in [*root.rglob("*.json"), *root.glob("*.md")])
        client, rng = self.start(root), random.Random(8)
        peaks = []
        for edit in range(1, EDITS + 1):
            name, new_name = rng.choice(names), f"name-{edit}"
            if len(client.buffers) > 5:
                closed = rng.choice(list(client.buffers))
                client.close(closed)
                client.settle()
                client.published = {uri: shown for uri, shown in client.published.items() if shown}
            if rng.random() < 0.1:
                client.open(re.sub(r"[a-z-]+(?=\.\w+$)", new_name, name), client.text(name))
            else:
                name = rng.choice([name, *client.buffers])
                client.set_text(name, edited(client.text(name), rng, new_name))
            client.settle()
            if edit % (EDITS // 10) == 0:
                self.assert_equals_a_fresh_start(client)
                peaks.append(client.peak_megabytes())
        if not IS_SANITIZED:  # AddressSanitizer holds on to freed memory.
            self.assertLess(peaks[-1] - peaks[1], 1.5, peaks)
