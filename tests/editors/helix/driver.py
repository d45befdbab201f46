"""Drives Helix in a terminal of its own: by keys, and by what the screen shows."""

import os
import re
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 30
MANUAL = Path(__file__).resolve().parents[3] / "docs/editors.md"


def set_up_as_documented(settings=""):
    """Writes the manual's own configuration, with more lines for the server's table."""
    text = re.search(r"## Helix.*?```toml\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    Path(".helix").mkdir(exist_ok=True)
    Path(".helix/languages.toml").write_text(text.replace("\n", f"\n{settings}\n", 1))


@contextmanager
def step(name):
    yield
    print(f"ok    {name}", flush=True)


class Helix:
    def __enter__(self):
        # A socket of its own, since the last terminal may still be closing.
        self.socket = Path(tempfile.mkdtemp(dir=Path.home())) / "terminal"
        self.tmux("new-session", "-d", "-x", "200", "-y", "50", os.environ["HELIX"])
        self.sees("[scratch]")
        return self

    def __exit__(self, *_):
        self.tmux("kill-server")

    def tmux(self, *arguments):
        command = ["tmux", "-S", self.socket, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def screen(self):
        return self.tmux("capture-pane", "-p")

    def wait_for(self, what, probe):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not probe():
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.screen()}"
            time.sleep(0.1)

    def sees(self, text):
        self.wait_for(repr(text), lambda: text in self.screen())

    def sees_errors(self, count):
        """The status line's count for this file."""

        def counted():
            found = re.search(r"● (\d+)", self.screen().splitlines()[-2])
            return int(found[1]) if found else 0

        self.wait_for(f"{count} findings", lambda: counted() == count)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def press(self, key):
        self.tmux("send-keys", key)

    def escape(self):
        """In the kitty protocol's spelling. A plain one that is read together with the next key means Alt."""
        self.type("\x1b[27u")
        self.sees(" NOR ")

    def command(self, line):
        self.type(f":{line}\r")

    def open(self, file):
        self.command(f"open {file}")
        self.wait_for(file, lambda: file in self.screen().splitlines()[-2])

    def select(self, text):
        self.type(f"gg/{re.escape(text)}\r")

    def append(self, text):
        self.type(f"geo\r{text}")
        self.escape()

    def fix(self, title):
        """Takes the first fix, which must be this one."""
        self.type(" a")
        self.sees(title)
        self.press("Enter")
