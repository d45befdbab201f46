"""Measures the server on generated packages, and prints Markdown tables. Exits 1 when a goal is missed."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.bench.measure import Figures, Timing, measure, time_echo
from tests.harness.generate_package import generate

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


def goals(by_scale: dict[int, Figures]) -> Iterator[tuple[str, float, float]]:
    """Each goal's name, the figure, and the most that it may be."""

    def median(name: str, scale: int = 10) -> float:
        return by_scale[scale].timings[name].median

    floor = median("No-op round trip")
    yield "No-op round trip ÷ an echo through cat", floor / time_echo().median, 5
    for name in ["Hover", *KEYSTROKES]:
        yield f"{name} ÷ no-op", median(name) / floor, 12 if name in KEYSTROKES[1:] else 5
    for name in KEYSTROKES:
        yield f"{name} ÷ scale 1", median(name) / median(name, 1), 2
    yield "Cold validate ÷ wc -l", median("Cold validate") / median("wc -l"), 3
    yield "Cold validate ÷ scale 1", median("Cold validate") / median("Cold validate", 1), 12
    yield "Peak memory, MiB", by_scale[10].peak_megabytes, 80
    if 100 in by_scale:
        yield "Cold validate at scale 100 ÷ scale 10", median("Cold validate", 100) / median("Cold validate"), 12
        yield "Peak memory at scale 100 ÷ scale 10", by_scale[100].peak_megabytes / by_scale[10].peak_megabytes, 10


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--server", type=Path, default=Path("build/opengdd-lsp"))
    parser.add_argument("--quick", action="store_true", help="leave out scale 100")
    options = parser.parse_args()

    by_scale = {}
    for scale in (1, 10) if options.quick else (1, 10, 100):
        with tempfile.TemporaryDirectory() as scratch:
            generate(Path(scratch), scale)
            by_scale[scale] = measure(str(options.server.resolve()), Path(scratch), scale)
    print_figures(by_scale)
    results = list(goals(by_scale))
    rows = [[name, f"{figure:.2f}", f"{most}", "yes" if figure <= most else "no"] for name, figure, most in results]
    print_table(["Goal, at scale 10", "Measured", "At most", "Met"], rows)
    return int(any(figure > most for _, figure, most in results))


if __name__ == "__main__":
    sys.exit(main())
