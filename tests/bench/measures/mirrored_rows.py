"""Many rows with mirrored links

Every row links to one record, which links back to them all. Each gesture of the Table view takes all the rows, and
is timed until the server has answered with its edit.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack

from tests.bench.kit import MOST_GROWTH, Bench, Goal, Table, goal_table, milliseconds
from tests.bench.measures.crowds import write_crowd
from tests.bench.timing import Trial, side_by_side, time_in_turns
from tests.harness.lsp_client import Client, Json

SMALL, LARGE = 400, 4000
TURNS = 5
WARE = {"shop": {"type": "link", "to": "shops", "mirrored_by": "wares"}, "slot": {"type": "integer", "unique": True}}
SHOP = {"wares": {"type": "link", "to": "wares", "many": True}}


def gesture_trials(bench: Bench, clients: ExitStack, size: int) -> dict[str, Trial]:
    root = bench.folder() / "market"
    rows = [f"ware-{n}" for n in range(size)]
    files: Json = {f"collections/wares/{row}.json": {"shop": "old", "slot": n} for n, row in enumerate(rows)}
    files["collections/wares/_collection.json"] = {"record": WARE}
    files["collections/shops/_collection.json"] = {"record": SHOP}
    files["collections/shops/old.json"] = {"wares": rows}
    files["collections/shops/new.json"] = {"wares": []}
    write_crowd(root, files)
    client = clients.enter_context(Client([bench.server, "--stdio"], root))
    table = {"textDocument": {"uri": root.as_uri()}, "table": "wares"}
    client.request("opengdd/table", table)

    def trial(**gesture: object) -> Trial:
        return Trial(lambda _: client.request("opengdd/editTable", {**table, "gesture": {**gesture, "rows": rows}}), 1)

    return {
        "Move to another record": trial(kind="type", columns=["shop"], text="new"),
        "Duplicate": trial(kind="duplicate"),
        "Delete": trial(kind="delete"),
    }


def measure(bench: Bench) -> Iterator[Table]:
    with ExitStack() as clients:
        trials = {size: gesture_trials(bench, clients, size) for size in (SMALL, LARGE)}
        seconds = {key: timing.median for key, timing in time_in_turns(side_by_side(trials), TURNS).items()}
    names = list(trials[SMALL])
    rows = [[name, milliseconds(seconds[name, SMALL]), milliseconds(seconds[name, LARGE])] for name in names]
    yield Table(["Milliseconds: median", f"{SMALL:,} rows", f"{LARGE:,} rows"], rows)
    goals = [Goal(name, seconds[name, LARGE] / seconds[name, SMALL], MOST_GROWTH) for name in names]
    yield goal_table(f"{LARGE:,} rows ÷ {SMALL:,}", goals)
