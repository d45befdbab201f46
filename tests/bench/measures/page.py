"""The page

`render` and `validate` each start cold on the generated packages, side by side for 15 turns. The time of `render`
includes writing the page. A browser's time to open it is not measured.
"""

from __future__ import annotations

from collections.abc import Iterator

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, command_trial, side_by_side, time_in_turns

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
    yield goal_table("Goal", [Goal(f"render ÷ validate, at scale {scale}", ratios[scale], 3) for scale in SCALES])
