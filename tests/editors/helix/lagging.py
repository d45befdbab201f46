"""Helix drops the findings of any version but its latest. Here each reaches it late, after the next keystroke."""

import os
import shutil
from pathlib import Path

from driver import Helix, set_up_as_documented, step

DELAY = "import os, time\nwhile data := os.read(0, 1 << 20): time.sleep(0.5); os.write(1, data)"

server = Path.home() / "opengdd-lsp"
server.write_text(f"#!/bin/sh\n'{shutil.which('opengdd-lsp')}' | python3 -c '{DELAY}'\n")
server.chmod(0o755)
os.environ["PATH"] = f"{Path.home()}:{os.environ['PATH']}"
set_up_as_documented()


def replace_and_type_on(helix, old, new):
    helix.select(old)
    helix.type(f"c{new}")
    helix.escape()
    helix.type("A ")
    helix.escape()


with Helix() as helix, step("an error comes and a mended one disappears in the midst of typing, each time"):
    helix.open("02-mechanics.md")
    helix.append("It costs `dash.cost`.")
    helix.sees_errors(1)
    helix.append("It covers `no.key`.")
    helix.sees_errors(2)
    for _ in range(2):
        replace_and_type_on(helix, "no.key", "ranges.dash.speed")
        helix.sees_errors(1)
        replace_and_type_on(helix, "ranges.dash.speed", "no.key")
        helix.sees_errors(2)
