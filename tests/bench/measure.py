"""Runs the real server on generated packages."""

from __future__ import annotations

import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from tests.bench.crowds import CROWDS, write_crowd
from tests.bench.timing import Timing, Trial, command_trial, time_in_turns
from tests.bench.trials import cold_trials, echo_trial, editor_trials
from tests.harness.generate_package import generate
from tests.harness.lsp_client import Client

TURNS = 15
IDLE_SECONDS = 5
CROWD_SIZES = (2500, 10_000)


@dataclass
class Figures:
    """Of one scale."""

    timings: dict[str, Timing]
    input_megabytes: float
    peak_megabytes: float
    idle_cpu_share: float


def side_by_side(by_scale: dict[int, dict[str, Trial]]) -> dict[tuple[str, int], Trial]:
    """The same step at each scale, and then the next step."""
    return {(name, scale): trials[name] for name in by_scale[1] for scale, trials in by_scale.items()}


def measure_scales(server: str, scratch: Path, scales: list[int]) -> dict[int, Figures]:
    roots = {scale: scratch / f"scale-{scale}" for scale in scales}
    for scale, root in roots.items():
        generate(root, scale)
    timings = time_in_turns(side_by_side({scale: cold_trials(server, root) for scale, root in roots.items()}), TURNS)

    with ExitStack() as running:
        clients = {scale: running.enter_context(Client([server, "--stdio"], root)) for scale, root in roots.items()}
        echo = {"Echo through cat": echo_trial(running.enter_context(Client(["cat"], scratch)))}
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


def measure_crowds(server: str, scratch: Path) -> dict[str, tuple[float, float]]:
    """The seconds that `validate` takes on each crowd, at its two sizes."""
    trials = {}
    for index, (name, files_of) in enumerate(CROWDS.items()):
        for size in CROWD_SIZES:
            root = scratch / f"crowd-{index}-{size}"
            write_crowd(root, files_of(size))
            trials[name, size] = command_trial([server, "validate", "--review"], root, exit_code=None)
    timings = time_in_turns(trials, 3)
    return {name: (timings[name, CROWD_SIZES[0]].median, timings[name, CROWD_SIZES[1]].median) for name in CROWDS}
