"""Edits, requests and a cold start

Scale 1 is a generated package of 1,000 keys, 200 rules, 500 records and 0.6 MB of prose. Scales 10 and 100 have that
many times more. A keystroke causes or mends an error, and is timed until the diagnostics are published. A newline and
typing in broken JSON may publish nothing, so they are timed until the reply to a no-op request sent behind them.

The servers of all scales run side by side, for 15 turns. In each turn an edit or a hover runs 40 times, another request
10 times and a cold command once.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from tests.bench.kit import MOST_GROWTH, Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, Timing, side_by_side, time_in_turns
from tests.bench.trials import KEYSTROKES, cold_trials, echo_trial, editor_trials
from tests.harness.lsp_client import Client

IDLE_SECONDS = 5


@dataclass
class Figures:
    """Of one scale."""

    timings: dict[str, Timing]
    input_megabytes: float
    peak_megabytes: float
    idle_cpu_share: float


def take_figures(bench: Bench, scales: list[int]) -> dict[int, Figures]:
    roots = {scale: bench.generated(scale) for scale in scales}
    cold = {scale: cold_trials(bench.server, root) for scale, root in roots.items()}
    timings = time_in_turns(side_by_side(cold), TURNS)

    with ExitStack() as running:
        clients = {scale: running.enter_context(Client([bench.server], root)) for scale, root in roots.items()}
        echo = {"Echo through cat": echo_trial(running.enter_context(Client(["cat"], bench.scratch)))}
        trials = {scale: echo | editor_trials(client, scale) for scale, client in clients.items()}
        timings |= time_in_turns(side_by_side(trials), TURNS)
        assert all(client.codes() == [] for client in clients.values())
        busy = {scale: client.cpu_seconds() for scale, client in clients.items()}
        time.sleep(IDLE_SECONDS)
        return {
            scale: Figures(
                {name: timing for (name, of_scale), timing in timings.items() if of_scale == scale},
                sum(path.stat().st_size for path in roots[scale].rglob("*") if path.is_file()) / 2**20,
                client.peak_megabytes(),
                (client.cpu_seconds() - busy[scale]) / IDLE_SECONDS,
            )
            for scale, client in clients.items()
        }


def figure_table(by_scale: dict[int, Figures]) -> Table:
    columns = list(by_scale.values())

    def cell(timing: Timing) -> str:
        return f"{milliseconds(timing.median)} ({milliseconds(timing.p99)})"

    rows = [[name, *(cell(figures.timings[name]) for figures in columns)] for name in columns[0].timings]
    rows.append(["Input, MiB", *(f"{figures.input_megabytes:.1f}" for figures in columns)])
    rows.append(["Peak memory, MiB", *(f"{figures.peak_megabytes:.0f}" for figures in columns)])
    rows.append(["Idle CPU", *(f"{figures.idle_cpu_share:.3%}" for figures in columns)])
    return Table(["Milliseconds: median (p99)", *(f"Scale {scale}" for scale in by_scale)], rows)


def goals_at_scale_10(by_scale: dict[int, Figures]) -> Iterator[Goal]:
    def median(name: str, scale: int = 10) -> float:
        return by_scale[scale].timings[name].median

    floor = median("No-op round trip")
    yield Goal("No-op round trip ÷ an echo through cat", floor / median("Echo through cat"), 5)
    for name in ["Hover", *KEYSTROKES]:
        yield Goal(f"{name} ÷ no-op", median(name) / floor, 12 if name in KEYSTROKES[1:] else 5)
    for name in [*KEYSTROKES, "Completion"]:
        yield Goal(f"{name} ÷ scale 1", median(name) / median(name, 1), 2)
    yield Goal("Cold validate ÷ wc -l", median("Cold validate") / median("wc -l"), 3)
    yield Goal("Cold validate ÷ scale 1", median("Cold validate") / median("Cold validate", 1), MOST_GROWTH)
    yield Goal("Peak memory, MiB", by_scale[10].peak_megabytes, 80)


def goals_of_growth(small: Figures, large: Figures) -> Iterator[Goal]:
    growth = {name: timing.median / small.timings[name].median for name, timing in large.timings.items()}
    del growth["wc -l"]
    yield Goal("Cold validate", growth.pop("Cold validate"), MOST_GROWTH)
    yield Goal("Peak memory", large.peak_megabytes / small.peak_megabytes, 10)
    steepest = max(growth, key=growth.__getitem__)
    yield Goal(f"The steepest edit or request: {steepest.lower()}", growth[steepest], MOST_GROWTH)


def measure(bench: Bench) -> Iterator[Table]:
    by_scale = take_figures(bench, [1, 10] if bench.is_quick else [1, 10, 100])
    yield figure_table(by_scale)
    yield goal_table("Goal, at scale 10", goals_at_scale_10(by_scale))
    if not bench.is_quick:
        yield goal_table("Scale 100 ÷ scale 10", goals_of_growth(by_scale[10], by_scale[100]))
