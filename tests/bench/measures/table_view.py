"""The Table view

The table has a computed column and a unique one. Only the server's part is timed, and not the editor's drawing.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import Trial, time_in_turns
from tests.bench.trials import no_op
from tests.harness.generate_package import generate
from tests.harness.lsp_client import CAPABILITIES, Client, Json

RECORDS = 5000
TURNS = 15
ROW = f"ware-{RECORDS // 2}"
FILE = f"collections/wares/{ROW}.json"
SCHEMA = {
    "record": {
        "name": {"type": "string", "required": True, "unique": True},
        "kind": {"type": "string", "options": ["food", "tool"]},
        "price": {"type": "integer", "required": True},
        "weight": {"type": "number", "required": True},
    },
    "_columns": {"worth": "price / weight"},
}


def write_wares(root: Path) -> None:
    generate(root, 1)
    folder = root / "collections/wares"
    folder.mkdir()
    (folder / "_collection.json").write_text(json.dumps(SCHEMA))
    for n in range(RECORDS):
        record = {"name": f"Ware {n}", "kind": "food", "price": 10, "weight": 0.5}
        (folder / f"ware-{n}.json").write_text(json.dumps(record, indent=2))


def cell_edit_trial(client: Client, table: Json) -> Trial:
    """All that a view does: it asks for the edit, makes it, and asks what has changed."""
    client.open(FILE)
    whole = client.request("opengdd/table", table)
    revision, columns = whole["revision"], [column["name"] for column in whole["columns"]]
    [cells] = (row["cells"] for row in whole["rows"] if row["cells"][0] == ROW)
    seen = {ROW: dict(zip(columns, cells, strict=True))}

    def step(run: int) -> None:
        nonlocal revision
        price = str(11 - run % 2)
        gesture = {"kind": "type", "rows": [ROW], "columns": ["price"], "text": price}
        answer = client.request("opengdd/editTable", {**table, "gesture": gesture, "seen": seen})
        [document] = answer["edit"]["documentChanges"]
        [edit] = document["edits"]
        client.change(FILE, {"range": edit["range"], "text": edit["newText"]})
        update = client.request("opengdd/table", {**table, "since": revision})
        [row], revision = update["rows"], update["revision"]
        assert row["cells"][3] == price
        seen[ROW]["price"] = price

    return Trial(step)


def measure(bench: Bench) -> Iterator[Table]:
    root = bench.folder()
    write_wares(root)
    capabilities = {**CAPABILITIES, "experimental": {"opengddDataChanged": True}}
    with Client([bench.server, "--stdio"], root, capabilities=capabilities) as client:
        table = {"textDocument": {"uri": root.as_uri()}, "table": "wares"}
        trials = {
            "No-op round trip": Trial(lambda _: no_op(client)),
            "A cell edit: its request, the change, and the rows that follow": cell_edit_trial(client, table),
            "The whole table": Trial(lambda _: client.request("opengdd/table", table), 1),
        }
        timings = time_in_turns(trials, TURNS)
    rows = [[name, f"{milliseconds(each.median)} ({milliseconds(each.p99)})"] for name, each in timings.items()]
    yield Table([f"With {RECORDS:,} records", "Milliseconds: median (p99)"], rows)
    floor, edit, _ = (timing.median for timing in timings.values())
    yield goal_table("Goal", [Goal("A cell edit ÷ no-op", edit / floor, 12)])
