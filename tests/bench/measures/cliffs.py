"""Where one thing touches many

Three packages are made to be awkward. In the first, 2,000 rules read one ranged number: that number is typed in, and
prose is typed in just behind a request for the Balance view that is cancelled after 20 ms. The second is scale 10, with
typing in the description of a field that 5,000 records have. The third is a small package at the top of a game with
400 MB of level files, which the safety scan has to read. Times are medians.
"""

from __future__ import annotations

import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table
from tests.bench.timing import Trial, command_trial, time_in_turns
from tests.bench.trials import MECHANICS, TUNING, error_trial, keystroke, no_op, position_after, quiet_step
from tests.harness.generate_package import generate, write_json
from tests.harness.lsp_client import Client

EXAMPLE = Path(__file__).resolve().parents[3] / "examples/dash"
SCHEMA = "collections/foes/_collection.json"


def copy_of_example(bench: Bench) -> Path:
    return Path(shutil.copytree(EXAMPLE, bench.folder() / "game"))


def typing_trial(client: Client, name: str, anchor: str, typed: str) -> Trial:
    return Trial(quiet_step(client, keystroke(client, name, position_after(client, name, anchor, 0), typed)), 10)


def floor_seconds(client: Client) -> float:
    client.settle()
    client.wait_until_idle()
    return median_seconds(Trial(lambda _: no_op(client)), 5)


def median_seconds(trial: Trial, turns: int) -> float:
    return time_in_turns({"": trial}, turns)[""].median


def write_shared_number(root: Path) -> None:
    values, rules = {"game.pace": 2.5}, {"brisk": "game.pace >= 2"}
    for n in range(2000):
        values |= {f"u{n}.a": 10, f"u{n}.b": 10}
        rules[f"share-{n}"] = f"u{n}.a * game.pace / (u{n}.a * game.pace + u{n}.b) <= 1"
    ranges = {key: [value / 2, value * 2] for key, value in values.items()}
    write_json(root / TUNING, {"values": values, "ranges": ranges, "rules": rules})
    (root / MECHANICS).write_text("# Mechanics\n\n" + "Some words.\n\n" * 10 + "The pace is `game.pace`.\n")
    (root / "05-build-plan.md").write_text("# Build plan\n\n## Stage 1\n\nBuild it.\n")


def behind_cancelled_request(client: Client) -> Trial:
    prose = error_trial(client, MECHANICS, "`game.pace", "x").step

    @contextmanager
    def cancelled_request() -> Iterator[None]:
        client.send({"id": "b", "method": "opengdd/balance", "params": {"textDocument": {"uri": client.uri(TUNING)}}})
        time.sleep(0.02)
        client.notify("$/cancelRequest", {"id": "b"})
        yield
        prose(1)

    return Trial(prose, 1, cancelled_request)


def shared_number(bench: Bench) -> Iterator[Goal]:
    root = copy_of_example(bench)
    write_shared_number(root)
    with Client([bench.server], root) as client:
        floor = floor_seconds(client)
        assert "ADVICE_RULE_BREAKABLE" in client.codes(4), "postponed advice must still come"
        number = median_seconds(typing_trial(client, TUNING, '"game.pace": 2.5', "1"), 3)
        prose = median_seconds(behind_cancelled_request(client), 9)
    yield Goal("Keystroke in a number that 2,000 rules read ÷ no-op", number / floor, 100)
    yield Goal("Keystroke in prose behind a cancelled request ÷ no-op", prose / floor, 100)


def described_field(bench: Bench) -> Iterator[Goal]:
    root = bench.folder()
    generate(root, 10)
    schema = json.loads((root / SCHEMA).read_text())
    schema["record"]["health"]["description"] = "Hit points"
    write_json(root / SCHEMA, schema)
    with Client([bench.server], root) as client:
        floor = floor_seconds(client)
        description = median_seconds(typing_trial(client, SCHEMA, "Hit points", "x"), 3)
    yield Goal("Keystroke in the description of a field of 5,000 records ÷ no-op", description / floor, 12)


def level_files(bench: Bench) -> Iterator[Goal]:
    root = copy_of_example(bench)
    levels = [root / f"levels/{n}.json" for n in range(1000)]
    levels[0].parent.mkdir()
    levels[0].write_text(json.dumps({"tiles": [n * 7 % 200 for n in range(90_000)]}))
    for level in levels[1:]:
        os.link(levels[0], level)

    def first_answer(_: int) -> None:
        with Client([bench.server], root) as client:
            client.settle()

    trials = {
        "read": Trial(lambda _: [len(level.read_bytes()) for level in levels], 1),
        "First answer": Trial(first_answer, 1),
        "`export`": command_trial([bench.server, "export"], root),
    }
    timings = time_in_turns(trials, 5)
    reading = timings.pop("read").median
    for name, timing in timings.items():
        yield Goal(f"{name} beside the level files ÷ reading them", timing.median / reading, 1)
    with Client([bench.server], root) as client:
        client.settle()
        client.wait_until_idle()
        yield Goal("Peak memory once the level files are scanned, MiB", client.peak_megabytes(), 60)


def measure(bench: Bench) -> Iterator[Table]:
    yield goal_table("Goal", [*shared_number(bench), *described_field(bench), *level_files(bench)])
