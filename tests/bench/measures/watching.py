"""From a saved change to the game's file

`export --records --watch` follows a copy of scale 1. Each run saves another number in tuning.json, and ends when the
watched file has been replaced by one that holds it. A cold `export` of the same package runs in the same turns.
"""

from __future__ import annotations

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import TURNS, Trial, command_trial, time_in_turns

COLD, SAVED = "Cold export", "Saved change to watched file"
KEY = '"unit0.damage": '
PATIENCE_SECONDS = 10


def await_text(file: Path, text: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileNotFoundError):
            if text in file.read_text("utf-8"):
                return
        time.sleep(0.0005)
    raise TimeoutError(f"{file} never held {text}")


def measure(bench: Bench) -> Iterator[Table]:
    root = Path(shutil.copytree(bench.generated(1), bench.folder() / "design"))
    watched, tuning = root.parent / "numbers.json", root / "tuning.json"
    original = tuning.read_text("utf-8")

    def save(run: int) -> None:
        entry = f"{KEY}{51 - run % 2},"
        tuning.write_text(original.replace(f"{KEY}50,", entry), "utf-8")
        await_text(watched, entry)

    command = [bench.server, "export", "--records", "--watch", "-o", str(watched)]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL) as watcher:
        try:
            await_text(watched, f"{KEY}50,")
            trials = {COLD: command_trial([bench.server, "export"], root), SAVED: Trial(save, 4)}
            timings = time_in_turns(trials, TURNS)
        finally:
            watcher.terminate()

    yield Table(["Milliseconds", "Median"], [[name, milliseconds(each.median)] for name, each in timings.items()])
    yield goal_table("Goal", [Goal(f"{SAVED} ÷ cold export", timings[SAVED].median / timings[COLD].median, 5)])
