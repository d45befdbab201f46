"""Times steps in turns, so that a machine whose speed drifts slows them all alike, and their ratios hold."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Step = Callable[[int], object]

TURNS = 15


@dataclass
class Trial:
    """A step, which is given the number of its run."""

    step: Step
    # Even for a step whose odd runs undo its even ones.
    runs_in_turn: int = 40
    # Goes around each turn, and is not timed.
    setting: Callable[[], AbstractContextManager[object]] = nullcontext


@dataclass
class Timing:
    """In seconds."""

    median: float
    p99: float


def command_trial(command: list[str], folder: Path, exit_code: int | None = 0) -> Trial:
    """With no `exit_code`, any will do but that of a crash."""

    def step(_: int) -> None:
        code = subprocess.run(command, cwd=folder, capture_output=True).returncode
        assert code == exit_code or (exit_code is None and code >= 0), f"{command[0]} in {folder} exits {code}"

    return Trial(step, 1)


def side_by_side(trials: dict[Key, dict[str, Trial]]) -> dict[tuple[str, Key], Trial]:
    """The same step for each key, such as a scale, and then the next step."""
    return {(name, key): named[name] for name in next(iter(trials.values())) for key, named in trials.items()}


def time_in_turns(trials: dict[Key, Trial], turns: int) -> dict[Key, Timing]:
    times: dict[Key, list[float]] = {key: [] for key in trials}
    for _ in range(turns):
        for key, trial in trials.items():
            with trial.setting():
                for run in range(trial.runs_in_turn):
                    started = time.perf_counter()
                    trial.step(run)
                    times[key].append(time.perf_counter() - started)
    for each in times.values():
        each.sort()
    return {key: Timing(each[len(each) // 2], each[len(each) * 99 // 100]) for key, each in times.items()}
