"""Solving

`solve` and z3 get the same seeded systems, one after the other, and 2 seconds for each. A system has ranged numbers,
and half as many rules again, made of products, quotients, `floor`, `min` and `max`. The rules all hold at one hidden
point, by 3 to 15 per cent. One system in four has three more rules, which cannot hold together. A system counts as
decided when the answer is right, and each solution is checked here. z3 reasons over real numbers and only says yes or
no; `solve` also keeps its changes, and its conflicts, small.
"""

from __future__ import annotations

import json
import math
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.harness.generate_package import write_json

SIZES = [8, 20, 60, 200]
SYSTEMS_OF_EACH_SIZE = 12
SECONDS = 2


class Shape(NamedTuple):
    """One side of a rule over three numbers: as OpenGDD writes it, as z3 does, and what it comes to."""

    line: str
    term: str
    value: Callable[[float, float, float], float]


SHAPES = [
    Shape("{0} * {1}", "(* {0} {1})", lambda a, b, _: a * b),
    Shape("{0} / {1}", "(/ {0} {1})", lambda a, b, _: a / b),
    Shape("{0} + {1} - {2} / 5", "(- (+ {0} {1}) (/ {2} 5))", lambda a, b, c: a + b - c / 5),
    Shape("{0} * {1} / ({2} + 50)", "(/ (* {0} {1}) (+ {2} 50))", lambda a, b, c: a * b / (c + 50)),
    Shape("{0} * (1 + {1} * {2} / 100)", "(* {0} (+ 1 (/ (* {1} {2}) 100)))", lambda a, b, c: a * (1 + b * c / 100)),
    Shape(
        "floor(12 * {0} / {1}) * {2}",
        "(* (to_real (to_int (/ (* 12 {0}) {1}))) {2})",
        lambda a, b, c: math.floor(12 * a / b) * c,
    ),
    Shape("min({0}, {1}) + {2}", "(+ (ite (< {0} {1}) {0} {1}) {2})", lambda a, b, c: min(a, b) + c),
    Shape("max({0}, {1}) * {2}", "(* (ite (> {0} {1}) {0} {1}) {2})", lambda a, b, c: max(a, b) * c),
]
PRODUCT, QUOTIENT = SHAPES[:2]


class Rule(NamedTuple):
    shape: Shape
    keys: list[str]
    sign: str
    bound: float

    def holds(self, numbers: dict[str, float]) -> bool:
        value = self.shape.value(*(numbers[key] for key in self.keys))
        return value <= self.bound if self.sign == "<=" else value >= self.bound


@dataclass
class System:
    ranges: dict[str, list[float]]
    values: dict[str, float]
    is_possible: bool
    rules: list[Rule] = field(default_factory=list)


def random_system(rng: random.Random, size: int, is_possible: bool) -> System:
    lows = {f"game.n{n}": rng.randrange(40, 120) / 2 + 0.25 for n in range(size)}
    hidden = {key: low * rng.uniform(1.3, 2.4) for key, low in lows.items()}
    values = {key: round(low * rng.uniform(1.01, 2.99), 2) for key, low in lows.items()}
    system = System({key: [low, 3 * low] for key, low in lows.items()}, values, is_possible)

    def add(shape: Shape, keys: list[str], sign: str, factor: float) -> None:
        system.rules.append(Rule(shape, keys, sign, round(factor * shape.value(*(hidden[key] for key in keys)), 4)))

    for _ in range(size + size // 2):
        margin = rng.uniform(0.03, 0.15)
        sign, factor = rng.choice([("<=", 1 + margin), (">=", 1 - margin)])
        add(rng.choice(SHAPES), rng.sample(list(lows), 3), sign, factor)
    if not is_possible:
        a, b, c = rng.sample(list(lows), 3)
        add(PRODUCT, [a, b, c], "<=", 1.03)
        add(QUOTIENT, [b, c, a], ">=", 0.97)
        add(PRODUCT, [a, c, b], ">=", 1.2)
    return system


def run_briefly(command: list[str], text: str = "") -> tuple[str, float]:
    """Its output, which is empty when time ran out, and the seconds that it took."""
    start = time.perf_counter()
    try:
        output = subprocess.run(
            command, input=text, capture_output=True, text=True, timeout=SECONDS, check=False
        ).stdout
    except subprocess.TimeoutExpired:
        output = ""
    return output, time.perf_counter() - start


def try_solve(server: str, root: Path, system: System) -> tuple[bool, float]:
    rules = {f"r{n}": f"{r.shape.line.format(*r.keys)} {r.sign} {r.bound}" for n, r in enumerate(system.rules)}
    write_json(root / "tuning.json", {"values": system.values, "ranges": system.ranges, "rules": rules})
    output, seconds = run_briefly([server, "solve", "--json", str(root)])
    answer = json.loads(output or '{"status": "undecided"}')
    if answer["status"] == "undecided":
        return False, seconds
    assert (answer["status"] != "conflict") == system.is_possible, answer
    if system.is_possible:
        numbers = system.values | answer.get("changes", {})
        assert all(rule.holds(numbers) for rule in system.rules), answer
        assert all(low <= numbers[key] <= high for key, (low, high) in system.ranges.items()), answer
    return True, seconds


def try_z3(system: System) -> tuple[bool, float]:
    script = [
        f"(declare-const {key} Real) (assert (<= {low} {key} {high}))" for key, (low, high) in system.ranges.items()
    ]
    script += [f"(assert ({r.sign} {r.shape.term.format(*r.keys)} {r.bound}))" for r in system.rules]
    output, seconds = run_briefly(["z3", "-in"], "\n".join([*script, "(check-sat)"]))
    return output.strip() == ("sat" if system.is_possible else "unsat"), seconds


def summary(runs: list[tuple[bool, float]]) -> str:
    median = milliseconds(statistics.median(seconds for _, seconds in runs))
    return f"{sum(is_decided for is_decided, _ in runs)} of {len(runs)} ({median} ms)"


def measure(bench: Bench) -> Iterator[Table]:
    if bench.is_quick or not shutil.which("z3"):
        return
    root = Path(shutil.copytree(Path(__file__).resolve().parents[3] / "examples/dash", bench.folder() / "game"))
    rng = random.Random(1)
    rows, ours, theirs = [], [], []
    for size in SIZES:
        for n in range(SYSTEMS_OF_EACH_SIZE):
            system = random_system(rng, size, is_possible=n % 4 != 0)
            ours.append(try_solve(bench.server, root, system))
            theirs.append(try_z3(system))
        rows.append([f"{size} numbers", *(summary(runs[-SYSTEMS_OF_EACH_SIZE:]) for runs in (ours, theirs))])
    version = run_briefly(["z3", "--version"])[0].split()[2]
    yield Table(["Decided (median time)", "`solve`", f"z3 {version}"], [*rows, ["All", summary(ours), summary(theirs)]])
    yield goal_table("Goal", [Goal("Systems that `solve` leaves undecided", sum(not ok for ok, _ in ours), 2)])
