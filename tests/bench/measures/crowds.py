"""Very many of one thing

A crowd is a package that holds very many of one thing, such as copies of one key or options of one question. Each gets
`validate --review` at two sizes, and the median of 3 runs counts. Four times the count would take 16 times as long if a
check cost its square, and the goal lies midway, as a ratio.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import command_trial, time_in_turns
from tests.harness.lsp_client import Json

Files = dict[str, Json]

SMALL, LARGE = 2500, 10_000
EXAMPLE = Path(__file__).resolve().parents[3] / "examples/tower-rooms"
CHAPTER, PLAN, TUNING = "06-crowd.md", "05-build-plan.md", "tuning.json"
SCHEMA, ADOPTION = "collections/crowd/_collection.json", "contracts/bell-health.json"
FIELD = "collections.crowd.r0.f"


def repeat(pattern: str, count: int, gap: str = ",\n") -> str:
    """`%` stands for the number of each copy."""
    return gap.join(pattern.replace("%", str(n)) for n in range(count))


def prose(pattern: str, count: int) -> str:
    return repeat(pattern, count, "\n\n")


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{n}" for n in range(count)]


def tuning(**tables: str) -> str:
    return "{" + ",".join(f'"{name}": {{{entries}}}' for name, entries in tables.items()) + "}"


def collection(fields: Json, records: Iterable[Json]) -> Files:
    return {SCHEMA: {"record": fields}} | {f"collections/crowd/r{n}.json": each for n, each in enumerate(records)}


def tests(count: int, **fields: Json) -> str:
    test = {"type": "general", "scope": "all", "holds": "all is well", **fields}
    return prose(f"### AT-1%\n\n```test\n{json.dumps(test)}\n```", count)


def clock(modes: list[str]) -> Json:
    return {"unit": "turns", "modes": dict.fromkeys(modes, "paused")}


def questions(count: int, options: int) -> Json:
    answers = [{"id": name, "label": "An answer", "sets": {"a.b": 2}} for name in names("o", options)]
    choice = {"prompt": "Which?", "type": "choice", "default": "o0", "options": answers}
    return {"questions": [{"id": name, **choice} for name in names("q", count)]}


def adoption(**members: Json) -> Json:
    return json.loads((EXAMPLE / ADOPTION).read_text()) | members


def ranged_key(rules: str) -> str:
    return tuning(values='"a.b": 2', ranges='"a.b": [1, 3]', rules=rules)


CROWDS: dict[str, Callable[[int], Files]] = {
    "Copies of a key": lambda n: {
        TUNING: tuning(values=repeat('"a.b": %', n), open=repeat('"a.b": %', n), ranges=repeat('"a.b": [0, %]', n)),
        CHAPTER: prose("`values.a.b`", n),
    },
    "Copies of a rule": lambda n: {TUNING: ranged_key(repeat('"same": "a.b > 0"', n))},
    "Copies of a table": lambda n: {TUNING: "{" + repeat('"values": {"a.b": %}', n) + "}"},
    "Keys with one value": lambda n: {TUNING: tuning(values=repeat('"a.k%": 7', n)), CHAPTER: prose("It is 7 m", n)},
    "Missing keys": lambda n: {TUNING: tuning(values=repeat('"a.k%": 7', n)), CHAPTER: prose("`a.k%x`", n)},
    "Rules on one key": lambda n: {TUNING: ranged_key(repeat('"r%": "a.b > 0"', n))},
    "Pins of one field": lambda n: (
        collection({"f": {"type": "number", "open": True}}, [{"f": None}])
        | {TUNING: ranged_key(repeat(f'"r%": "{FIELD} == a.b"', n))}
    ),
    "Answers that set one key": lambda n: {
        TUNING: ranged_key(repeat('"r%": "a.b > 0"', n)),
        "personalization.json": questions(n, 1),
    },
    "Options of a question": lambda n: {TUNING: ranged_key('"r": "a.b > 1"'), "personalization.json": questions(1, n)},
    "Fields of a schema": lambda n: collection(
        {name: {"type": "link", "to": "crowd", "required": True} for name in names("f", n)},
        [dict.fromkeys(names("f", n), "r0"), dict.fromkeys(names("g", n), 1)],
    ),
    "Mirrors of a field": lambda n: collection(
        {name: {"type": "link", "to": "crowd", "mirrored_by": "f0"} for name in names("f", n)}, [{"f0": "r0"}]
    ),
    "Fields and records": lambda n: collection({name: {"type": "grid"} for name in names("f", n)}, [{}] * n),
    "Options of a field": lambda n: collection(
        {"f": {"type": "string", "options": names("o", n)}}, [{"f": name} for name in names("o", 2 * n)[::2]]
    ),
    "Copies of a unique value": lambda n: collection({"f": {"type": "number", "unique": True}}, [{"f": 1}] * n),
    "Links to missing files": lambda n: collection({}, [{}] * n) | {CHAPTER: prose("[a](collections/crowd/%.json)", n)},
    "Clocks with their own modes": lambda n: {"clocks.json": {name: clock([name]) for name in names("c", n)}},
    "Modes of a clock": lambda n: {
        "clocks.json": {"night": clock(names("m", n)) | {"advances": ["runtime.a"]}},
        CHAPTER: prose("## Part % [OTHER]", n),
        PLAN: tests(n, unchanged={"modes": ["m0"], "values": ["runtime.a"]}),
    },
    "Uses of a runtime value": lambda n: {
        CHAPTER: prose("`runtime.a`", n),
        PLAN: tests(n, unchanged={"modes": ["day"], "values": ["runtime.a"]}),
    },
    "Copies of a heading": lambda n: {
        CHAPTER: prose("## Notes\n\n[a](#notes) [b](#Notes) [c](#notes-1) [d](01-overview.md#notes)", n)
    },
    "Ruleset tags": lambda n: {CHAPTER: prose("> RULESET: one (initial)", n)},
    "Markers of generated tests": lambda n: {PLAN: prose("<!-- opengdd:contracts:generated:begin -->", n)},
    "Retired direction blocks": lambda n: {CHAPTER: prose("```direction\n```", n)},
    "Collections": lambda n: (
        {f"collections/{name}/a.json": {} for name in names("c", n)} | {CHAPTER: prose("`bell_cracks`", n)}
    ),
    "Colors": lambda n: {"direction.json": {"palette": {name: [{"ink": "#000000"}] for name in names("p", n)}}},
    "Rows of a contract": lambda n: {
        ADOPTION: adoption(rows={"menders": [{"id": name, "amount": 1} for name in names("m", n)]})
    },
    "Adoptions of a contract": lambda n: dict.fromkeys(
        (f"contracts/{name}.json" for name in names("a", n)), adoption()
    ),
}


def write_crowd(root: Path, files: Files) -> None:
    """The example package, with `files` added or written over it."""
    example = {str(path.relative_to(EXAMPLE)): path.read_text() for path in EXAMPLE.rglob("*") if path.is_file()}
    for name, content in (example | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content if isinstance(content, str) else json.dumps(content))


def measure(bench: Bench) -> Iterator[Table]:
    if bench.is_quick:
        return
    trials = {}
    for name, files_of in CROWDS.items():
        for size in (SMALL, LARGE):
            root = bench.folder() / "crowd"
            write_crowd(root, files_of(size))
            trials[name, size] = command_trial([bench.server, "validate", "--review"], root, exit_code=None)
    seconds = {key: timing.median for key, timing in time_in_turns(trials, 3).items()}
    growth = {name: seconds[name, LARGE] / seconds[name, SMALL] for name in CROWDS}
    steepest = max(growth, key=growth.__getitem__)
    slowest = milliseconds(max(seconds.values()))
    title = f"The steepest of {len(CROWDS)} crowds: {steepest.lower()}. The slowest takes {slowest} ms."
    goal = Goal(title, growth[steepest], (LARGE / SMALL) ** 1.5)
    yield goal_table(f"A crowd of {LARGE:,} ÷ one of {SMALL:,}", [goal])
