"""The page

`render` and `validate` each start cold on the generated packages, side by side for 15 turns. The time of `render`
includes writing the page. Chromium then opens Fenlight's page and that of scale 10 in turns. The first screen counts
from the start of the navigation until the cover is painted, and the rest is built while the reader reads.
"""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, command_trial, side_by_side, time_in_turns

PROJECT = Path(__file__).resolve().parents[3]
SCALES = [1, 10]


def measure(bench: Bench) -> Iterator[Table]:
    pages = {scale: bench.folder() / "page.html" for scale in SCALES}
    trials = {
        scale: {
            "validate": command_trial([bench.server, "validate"], bench.generated(scale)),
            "render": command_trial([bench.server, "render", "-o", str(page)], bench.generated(scale)),
        }
        for scale, page in pages.items()
    }
    medians = {key: timing.median for key, timing in time_in_turns(side_by_side(trials), TURNS).items()}

    rows = [[name, *(milliseconds(medians[name, scale]) for scale in SCALES)] for name in ("validate", "render")]
    rows.append(["The page, MiB", *(f"{page.stat().st_size / 2**20:.1f}" for page in pages.values())])
    yield Table(["Milliseconds: median", *(f"Scale {scale}" for scale in SCALES)], rows)
    ratios = {scale: medians["render", scale] / medians["validate", scale] for scale in SCALES}
    goals = [Goal(f"render ÷ validate, at scale {scale}", ratios[scale], 3) for scale in SCALES]

    fenlight = bench.folder() / "page.html"
    subprocess.run([bench.server, "render", "-o", str(fenlight), str(PROJECT / "examples/fenlight")], check=True)
    # Only the system's own Python sees the system's Selenium.
    command = ["/usr/bin/python3", "-B", "-m", "tests.bench.opening", str(fenlight), str(pages[10])]
    small, large = json.loads(subprocess.run(command, cwd=PROJECT, check=True, capture_output=True).stdout)
    rows = [[name, milliseconds(small[name]), milliseconds(large[name])] for name in small]
    yield Table(["Milliseconds in Chromium: median", "Fenlight", "Scale 10"], rows)
    goals.append(Goal("First screen at scale 10 ÷ Fenlight's", large["First screen"] / small["First screen"], 3))
    yield goal_table("Goal", goals)
