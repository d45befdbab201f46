"""Times the real server on one generated package."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests.harness.lsp_client import Client, Json, position

Step = Callable[[int], object]

MECHANICS, TUNING = "02-mechanics.md", "tuning.json"
RUNS = 400
IDLE_SECONDS = 5


@dataclass
class Timing:
    """In seconds."""

    median: float
    p99: float


@dataclass
class Figures:
    timings: dict[str, Timing]
    input_megabytes: float
    peak_megabytes: float
    idle_cpu_share: float


def timed(step: Step, runs: int = RUNS) -> Timing:
    times = []
    for run in range(runs):
        started = time.perf_counter()
        step(run)
        times.append(time.perf_counter() - started)
    times.sort()
    return Timing(times[runs // 2], times[runs * 99 // 100])


def time_command(command: list[str], root: Path) -> Timing:
    return timed(lambda _: subprocess.run(command, cwd=root, capture_output=True, check=True), 5)


def time_echo() -> Timing:
    """A message through `cat` and back: what the pipes and this client cost by themselves."""
    with Client(["cat"], Path.cwd()) as client:
        client.receive()  # the echo of `initialized`

        def step(_: int) -> None:
            client.notify("echo", {})
            client.receive()

        return timed(step)


def position_after(client: Client, name: str, anchor: str) -> Json:
    client.open(name)
    text = client.text(name)
    return position(text, text.index(anchor, len(text) // 8) + len(anchor))


def keystroke(client: Client, name: str, start: Json, typed: str) -> Step:
    """Types on even runs, and takes it back on odd ones."""
    end = {**start, "character": start["character"] + len(typed)}
    if typed == "\n":
        end = {"line": start["line"] + 1, "character": 0}
    changes = [
        {"range": {"start": start, "end": start}, "text": typed},
        {"range": {"start": start, "end": end}, "text": ""},
    ]
    return lambda run: client.change(name, changes[run % 2])


def time_error(client: Client, name: str, anchor: str, typed: str) -> Timing:
    """From a keystroke that causes or mends an error until that is published."""
    press = keystroke(client, name, position_after(client, name, anchor), typed)

    def step(run: int) -> None:
        press(run)
        while any(d["severity"] == 1 for shown in client.published.values() for d in shown) == (run % 2 == 1):
            client.receive()

    client.settle()
    return timed(step)


def time_quiet_edit(client: Client, press: Step) -> Timing:
    """A keystroke that may publish nothing, until the reply to a no-op request behind it."""
    client.settle()
    return timed(lambda run: (press(run), client.call("no/suchMethod", {})))


def time_edits(client: Client, unit: int) -> dict[str, Timing]:
    timings = {
        "Keystroke in prose": time_error(client, MECHANICS, "`unit", "x"),
        "Keystroke in a value": time_error(client, TUNING, f'"unit{unit}.windup_seconds": 5', "9"),
        "Keystroke in a key's name": time_error(client, TUNING, f'"unit{unit}.count', "x"),
        "Keystroke in a record": time_error(client, f"collections/foes/foe-{unit}.json", '"health": 1', "99"),
        "Keystroke that breaks the JSON": time_error(client, TUNING, f'"unit{unit}.count": 50,', '"'),
    }
    top = {"line": 0, "character": 0}
    timings["Newline at the top of tuning.json"] = time_quiet_edit(client, keystroke(client, TUNING, top, "\n"))
    start = position_after(client, TUNING, f'"unit{unit}.count": 50,')
    open_quote = keystroke(client, TUNING, start, '"')
    open_quote(0)
    inside = {**start, "character": start["character"] + 1}
    timings["Typing while the JSON is broken"] = time_quiet_edit(client, keystroke(client, TUNING, inside, "x"))
    open_quote(1)
    return timings


def time_requests(client: Client) -> dict[str, Timing]:
    document = {"textDocument": {"uri": client.uri(MECHANICS)}}
    cursor = {**document, "position": position_after(client, MECHANICS, "`unit")}
    line = cursor["position"]["line"]
    screen = {"start": {"line": line, "character": 0}, "end": {"line": line + 60, "character": 0}}

    def time_request(method: str, params: Json, runs: int = RUNS) -> Timing:
        assert client.request(method, params), f"{method} has no answer"
        return timed(lambda _: client.request(method, params), runs)

    return {
        "Hover": time_request("textDocument/hover", cursor),
        "Completion": time_request("textDocument/completion", cursor, 100),
        "Rename": time_request("textDocument/rename", {**cursor, "newName": "bench.renamed"}, 100),
        "Inlay hints for 60 lines": time_request("textDocument/inlayHint", {**document, "range": screen}, 100),
    }


def measure(server: str, root: Path, scale: int) -> Figures:
    files = [path for path in root.rglob("*") if path.is_file()]
    timings = {
        # Relative names, since those of scale 100 would not fit on a command line otherwise.
        "wc -l": time_command(["wc", "-l", *(str(path.relative_to(root)) for path in files)], root),
        "Cold validate": time_command([server, "validate"], root),
    }
    with Client([server, "--stdio"], root) as client:
        assert client.codes() == []
        timings["No-op round trip"] = timed(lambda _: client.call("no/suchMethod", {}))
        timings |= time_edits(client, 50 * scale) | time_requests(client)
        assert client.codes() == []
        busy = client.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        idle_share = (client.cpu_seconds() - busy) / IDLE_SECONDS
        return Figures(timings, sum(path.stat().st_size for path in files) / 2**20, client.peak_megabytes(), idle_share)
