"""What is timed on a generated package."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.bench.timing import Step, Trial, command_trial
from tests.harness.lsp_client import Client, Json, position

MECHANICS, TUNING = "02-mechanics.md", "tuning.json"
KEYSTROKES = [f"Keystroke in {place}" for place in ("prose", "a value", "a key's name", "a record")]


def cold_trials(server: str, root: Path) -> dict[str, Trial]:
    # Relative names, since those of scale 100 would not fit on a command line otherwise.
    names = [str(path.relative_to(root)) for path in root.rglob("*") if path.is_file()]
    return {
        "wc -l": command_trial(["wc", "-l", *names], root),
        "Cold validate": command_trial([server, "validate"], root),
    }


def echo_trial(cat: Client) -> Trial:
    """A message through `cat` and back: what the pipes and this client cost by themselves."""
    cat.receive()  # the echo of `initialized`

    def step(_: int) -> None:
        cat.notify("echo", {})
        cat.receive()

    return Trial(step)


def no_op(client: Client) -> None:
    client.call("no/suchMethod", {})


def position_after(client: Client, name: str, anchor: str, skipped_share: float = 1 / 8) -> Json:
    client.open(name)
    text = client.text(name)
    return position(text, text.index(anchor, int(len(text) * skipped_share)) + len(anchor))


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


def error_trial(client: Client, name: str, anchor: str, typed: str) -> Trial:
    """From a keystroke that causes or mends an error until that is published."""
    press = keystroke(client, name, position_after(client, name, anchor), typed)

    def step(run: int) -> None:
        press(run)
        while any(d["severity"] == 1 for shown in client.published.values() for d in shown) == (run % 2 == 1):
            client.receive()

    return Trial(step)


def quiet_step(client: Client, press: Step) -> Step:
    """A keystroke that may publish nothing, until the reply to a no-op request behind it."""

    def step(run: int) -> None:
        press(run)
        no_op(client)

    return step


def broken_json_trial(client: Client, anchor: str) -> Trial:
    start = position_after(client, TUNING, anchor)
    open_quote = quiet_step(client, keystroke(client, TUNING, start, '"'))

    @contextmanager
    def broken() -> Iterator[None]:
        open_quote(0)
        yield
        open_quote(1)

    inside = {**start, "character": start["character"] + 1}
    return Trial(quiet_step(client, keystroke(client, TUNING, inside, "x")), setting=broken)


def edit_trials(client: Client, unit: int) -> dict[str, Trial]:
    top = {"line": 0, "character": 0}
    return {
        "Keystroke in prose": error_trial(client, MECHANICS, "`unit", "x"),
        "Keystroke in a value": error_trial(client, TUNING, f'"unit{unit}.windup_seconds": 5', "9"),
        "Keystroke in a key's name": error_trial(client, TUNING, f'"unit{unit}.count', "x"),
        "Keystroke in a record": error_trial(client, f"collections/foes/foe-{unit}.json", '"health": 1', "99"),
        "Keystroke that breaks the JSON": error_trial(client, TUNING, f'"unit{unit}.count": 50,', '"'),
        "Newline at the top of tuning.json": Trial(quiet_step(client, keystroke(client, TUNING, top, "\n"))),
        "Typing while the JSON is broken": broken_json_trial(client, f'"unit{unit}.count": 50,'),
    }


def request_trials(client: Client) -> dict[str, Trial]:
    document = {"textDocument": {"uri": client.uri(MECHANICS)}}
    cursor = {**document, "position": position_after(client, MECHANICS, "`unit")}
    line = cursor["position"]["line"]
    screen = {"start": {"line": line, "character": 0}, "end": {"line": line + 60, "character": 0}}

    def trial(method: str, params: Json, runs_in_turn: int = 10) -> Trial:
        assert client.request(method, params), f"{method} has no answer"
        return Trial(lambda _: client.request(method, params), runs_in_turn)

    return {
        "Hover": trial("textDocument/hover", cursor, 40),
        "Completion": trial("textDocument/completion", cursor),
        "Rename": trial("textDocument/rename", {**cursor, "newName": "bench.renamed"}),
        "Inlay hints for 60 lines": trial("textDocument/inlayHint", {**document, "range": screen}),
    }


def editor_trials(client: Client, scale: int) -> dict[str, Trial]:
    floor = {"No-op round trip": Trial(lambda _: no_op(client))}
    return floor | edit_trials(client, 50 * scale) | request_trials(client)
