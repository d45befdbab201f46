"""Measures the server on generated packages, and prints Markdown tables. Exits 1 when a goal is missed."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.bench.measure import CROWD_SIZES, Figures, measure_crowds, measure_scales
from tests.bench.timing import Timing

# Its name, the figure, and the most that it may be.
Goal = tuple[str, float, float]

KEYSTROKES = [f"Keystroke in {place}" for place in ("prose", "a value", "a key's name", "a record")]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for cells in (header, ["---", *["---:"] * (len(header) - 1)], *rows):
        print("| " + " | ".join(cells) + " |")
    print()


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"


def print_figures(by_scale: dict[int, Figures]) -> None:
    columns = list(by_scale.values())

    def cell(timing: Timing) -> str:
        return f"{milliseconds(timing.median)} ({milliseconds(timing.p99)})"

    rows = [[name, *(cell(figures.timings[name]) for figures in columns)] for name in columns[0].timings]
    rows.append(["Input, MiB", *(f"{figures.input_megabytes:.1f}" for figures in columns)])
    rows.append(["Peak memory, MiB", *(f"{figures.peak_megabytes:.0f}" for figures in columns)])
    rows.append(["Idle CPU", *(f"{figures.idle_cpu_share:.3%}" for figures in columns)])
    print_table(["Milliseconds: median (p99)", *(f"Scale {scale}" for scale in by_scale)], rows)


def goals_at_scale_10(by_scale: dict[int, Figures]) -> Iterator[Goal]:
    def median(name: str, scale: int = 10) -> float:
        return by_scale[scale].timings[name].median

    floor = median("No-op round trip")
    yield "No-op round trip ÷ an echo through cat", floor / median("Echo through cat"), 5
    for name in ["Hover", *KEYSTROKES]:
        yield f"{name} ÷ no-op", median(name) / floor, 12 if name in KEYSTROKES[1:] else 5
    for name in KEYSTROKES:
        yield f"{name} ÷ scale 1", median(name) / median(name, 1), 2
    yield "Cold validate ÷ wc -l", median("Cold validate") / median("wc -l"), 3
    yield "Cold validate ÷ scale 1", median("Cold validate") / median("Cold validate", 1), 12
    yield "Peak memory, MiB", by_scale[10].peak_megabytes, 80


def goals_of_growth(small: Figures, large: Figures) -> Iterator[Goal]:
    """Time and memory grow no faster than the input."""
    growth = {name: timing.median / small.timings[name].median for name, timing in large.timings.items()}
    most = large.input_megabytes / small.input_megabytes
    del growth["wc -l"]
    yield "Cold validate", growth.pop("Cold validate"), most
    yield "Peak memory", large.peak_megabytes / small.peak_megabytes, most
    steepest = max(growth, key=growth.__getitem__)
    yield f"The steepest edit or request: {steepest.lower()}", growth[steepest], most


def goal_of_crowds(seconds: dict[str, tuple[float, float]]) -> Goal:
    """Midway, as a ratio, between growing with the count and growing with its square."""
    name, (small, large) = max(seconds.items(), key=lambda item: item[1][1] / item[1][0])
    slowest = milliseconds(max(large for _, large in seconds.values()))
    title = f"The steepest of {len(seconds)} crowds: {name.lower()}. The slowest takes {slowest} ms."
    return title, large / small, (CROWD_SIZES[1] / CROWD_SIZES[0]) ** 1.5


def print_goals(title: str, goals: list[Goal]) -> None:
    rows = [[name, f"{figure:.2f}", f"{most:.4g}", "yes" if figure <= most else "no"] for name, figure, most in goals]
    print_table([title, "Measured", "At most", "Met"], rows)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--server", type=Path, default=Path("build/opengdd-lsp"))
    parser.add_argument("--quick", action="store_true", help="leave out scale 100 and the crowds")
    options = parser.parse_args()
    server = str(options.server.resolve())

    with tempfile.TemporaryDirectory() as scratch:
        by_scale = measure_scales(server, Path(scratch), [1, 10] if options.quick else [1, 10, 100])
        tables = {"Goal, at scale 10": list(goals_at_scale_10(by_scale))}
        if not options.quick:
            tables["Scale 100 ÷ scale 10"] = list(goals_of_growth(by_scale[10], by_scale[100]))
            crowds = goal_of_crowds(measure_crowds(server, Path(scratch)))
            tables[f"A crowd of {CROWD_SIZES[1]:,} ÷ one of {CROWD_SIZES[0]:,}"] = [crowds]
    print_figures(by_scale)
    for title, goals in tables.items():
        print_goals(title, goals)
    return int(any(figure > most for goals in tables.values() for _, figure, most in goals))


if __name__ == "__main__":
    sys.exit(main())
