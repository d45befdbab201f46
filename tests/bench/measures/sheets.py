"""Tables and sheets

One collection of 5,000 records, each with text, options, numbers, a link and a list, and a computed column. The
commands start cold, and take turns. The sheet is the one that `table` printed, so `import` writes nothing.
Then 50,000 rows are imported as a new collection, in a dry run, from CSV and from a workbook.
"""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, command_trial, time_in_turns

RECORDS = 5000
MOST_ROWS = 50_000
KINDS = ["food", "tool", "weapon"]
ITEM = {"type": "link", "to": "items"}
SCHEMA = {
    "record": {
        "name": {"type": "string", "required": True},
        "kind": {"type": "string", "options": KINDS},
        "price": {"type": "integer"},
        "weight": {"type": "number"},
        "becomes": ITEM,
        "inputs": {"type": "list", "of": {"item": ITEM, "count": {"type": "integer"}}},
    },
    "_columns": {"value": "price / weight"},
}


def package_of_items(bench: Bench) -> Path:
    root = bench.folder()
    subprocess.run([bench.server, "init", root], check=True, capture_output=True)
    items = root / "collections/items"
    items.mkdir(parents=True)
    (items / "_collection.json").write_text(json.dumps(SCHEMA, indent=2))
    for index in range(RECORDS):
        record = {
            "name": f"Item {index}",
            "kind": KINDS[index % len(KINDS)],
            "price": index % 90,
            "weight": (index % 40 + 1) / 8,
            "becomes": f"item-{(index + 1) % RECORDS}",
            "inputs": [{"item": f"item-{index // part}", "count": part} for part in (2, 3)],
        }
        (items / f"item-{index}.json").write_text(json.dumps(record, indent=2))
    return root


def large_sheets(bench: Bench) -> tuple[Path, dict[str, Path]]:
    """An empty package, and the same rows in each format, with no origin."""
    root, files = bench.folder(), {ending: bench.folder() / f"items.{ending}" for ending in ("csv", "xlsx")}
    subprocess.run([bench.server, "init", root], check=True, capture_output=True)
    rows: list[list[str | float]] = [["Name", "Kind", "Price", "Weight"]]
    rows += [[f"Item {index}", KINDS[index % 3], index % 90, (index % 40 + 1) / 4] for index in range(MOST_ROWS)]
    files["csv"].write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    subprocess.run(["ssconvert", files["csv"], files["xlsx"]], check=True, capture_output=True)
    return root, files


def measure(bench: Bench) -> Iterator[Table]:
    root, sheet = package_of_items(bench), bench.folder() / "items.csv"
    export = [bench.server, "table", "items", "--format", "csv"]
    subprocess.run([*export, "-o", sheet], cwd=root, check=True)
    commands = {"validate": [bench.server, "validate"], "table": export, "import": [bench.server, "import", str(sheet)]}
    timings = time_in_turns({name: command_trial(command, root) for name, command in commands.items()}, TURNS)
    empty, files = large_sheets(bench)
    large = {f"import items.{end}": [bench.server, "import", "--dry-run", str(file)] for end, file in files.items()}
    timings |= time_in_turns({name: command_trial(command, empty) for name, command in large.items()}, 3)
    rows = [[f"`{name}`", milliseconds(timing.median)] for name, timing in timings.items()]
    yield Table(["Command", "Milliseconds: median"], rows)
    ratios = [("table", "validate"), ("import", "validate"), ("import items.xlsx", "import items.csv")]
    yield goal_table("Goal", [Goal(f"`{a}` ÷ `{b}`", timings[a].median / timings[b].median, 2) for a, b in ratios])
