"""Commands and tools for agents

Each command starts cold on the generated package. Each tool is called on an MCP server that has it loaded, and first
compares every file's stamp with the disk. What would write is a dry run.
"""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tests.bench.kit import MOST_GROWTH, Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import Trial, command_trial, side_by_side, time_in_turns

SCALES = [1, 10]
KEY, RECORD = "unit7.damage", "collections.foes.foe-7"
COMMANDS = {
    "validate": [],
    "show": [KEY],
    "set": [f"{KEY}=51", f"{RECORD}.health=99", "--dry-run"],
    "rename": [RECORD, "ogre", "--dry-run"],
    "fix": ["--dry-run"],
}
TOOLS: dict[str, dict[str, object]] = {
    "validate": {},
    "show": {"name": KEY},
    "search": {"query": KEY},
    "eval": {"text": f"sum(collections.foes, health) / {KEY}"},
    "table": {"name": "foes", "where": ["health>148"]},
    "set": {"values": {KEY: 51, f"{RECORD}.health": 99}, "dryRun": True},
    "rename": {"old": RECORD, "new": "ogre", "dryRun": True},
    "fix": {"dryRun": True},
}
META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}


def tool_trial(server: subprocess.Popen[str], name: str) -> Trial:
    params = {"name": name, "arguments": TOOLS[name], "_meta": META}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})

    def step(_: int) -> None:
        assert server.stdout
        print(request, file=server.stdin, flush=True)
        result = json.loads(server.stdout.readline())["result"]
        assert not result["isError"], result

    step(0)
    return Trial(step, 1)


def trials_in(root: Path, program: str, stack: ExitStack) -> dict[str, Trial]:
    pipe = subprocess.PIPE
    server = stack.enter_context(subprocess.Popen([program, "mcp", root], stdin=pipe, stdout=pipe, encoding="utf-8"))
    trials = {f"Command `{name}`": command_trial([program, name, *words], root) for name, words in COMMANDS.items()}
    return trials | {f"Tool `{name}`": tool_trial(server, name) for name in TOOLS}


def measure(bench: Bench) -> Iterator[Table]:
    with ExitStack() as stack:
        trials = {scale: trials_in(bench.generated(scale), bench.server, stack) for scale in SCALES}
        times = {
            key: each.median for key, each in time_in_turns(side_by_side(trials), 3 if bench.is_quick else 9).items()
        }
    names = list(trials[1])
    rows = [[name, *(milliseconds(times[name, scale]) for scale in SCALES)] for name in names]
    yield Table(["Milliseconds: median", *(f"Scale {scale}" for scale in SCALES)], rows)
    steepest = max(names, key=lambda name: times[name, 10] / times[name, 1])
    goals = [
        Goal(f"The steepest ÷ scale 1: {steepest.lower()}", times[steepest, 10] / times[steepest, 1], MOST_GROWTH),
        Goal("The tool `show` ÷ the command", times["Tool `show`", 10] / times["Command `show`", 10], 0.5),
    ]
    yield goal_table("Goal, at scale 10", goals)
