"""WebAssembly beside native

Both programs work on scale 10, side by side, in the turns described above. WebAssembly runs under Node.js, whose own
start is part of a cold `validate`. `scripts/build wasm` makes it, and the benchmark leaves it out until then. The
browser's worker was not timed.
"""

from __future__ import annotations

import gzip
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, command_trial, side_by_side, time_in_turns
from tests.bench.trials import KEYSTROKES, editor_trials
from tests.harness.lsp_client import Client

COLD = "Cold validate"


def measure(bench: Bench) -> Iterator[Table]:
    if bench.wasm is None:
        return
    root = bench.generated(10)
    programs = {"Native": bench.server, "WebAssembly": bench.wasm}
    cold = {host: {COLD: command_trial([program, "validate"], root)} for host, program in programs.items()}
    timings = time_in_turns(side_by_side(cold), TURNS)
    with ExitStack() as running:
        clients = {host: running.enter_context(Client([program], root)) for host, program in programs.items()}
        trials = {host: editor_trials(client, 10) for host, client in clients.items()}
        timings |= time_in_turns(side_by_side(trials), TURNS)
        memory = [f"{client.peak_megabytes():.0f}" for client in clients.values()]

    names = [COLD, "No-op round trip", *KEYSTROKES, "Hover", "Completion"]
    rows = [[name, *(milliseconds(timings[name, host].median) for host in programs)] for name in names]
    yield Table(["Milliseconds: median", *programs], [*rows, ["Peak memory, MiB", *memory]])

    def ratio(name: str) -> float:
        return timings[name, "WebAssembly"].median / timings[name, "Native"].median

    module = gzip.compress(Path(bench.wasm).with_suffix(".wasm").read_bytes())
    goals = [
        Goal("The slowest kind of keystroke ÷ native", max(map(ratio, KEYSTROKES)), 3),
        Goal(f"{COLD} ÷ native", ratio(COLD), 4),
        Goal("The module after gzip, MB", len(module) / 1e6, 2.5),
    ]
    yield goal_table("Goal", goals)
