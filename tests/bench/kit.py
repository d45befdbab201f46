"""What a measure is given, and what it gives back."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tests.harness.generate_package import generate

# Ten times the input may take this many times as long: a machine's noise and its caches take the rest.
MOST_GROWTH = 15


@dataclass
class Bench:
    server: str
    # The WebAssembly build's program, where there is one.
    wasm: str | None
    scratch: Path
    # Leave out what takes minutes.
    is_quick: bool

    def folder(self) -> Path:
        """A new, empty one."""
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def generated(self, scale: int) -> Path:
        """The generated package of this scale. All measures share it, so none may change it."""
        root = self.scratch / f"scale-{scale}"
        if not root.exists():
            generate(root, scale)
        return root


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]]
    misses_goal: bool = False

    def markdown(self) -> str:
        rule = ["---", *["---:"] * (len(self.header) - 1)]
        return "\n".join("| " + " | ".join(cells) + " |" for cells in (self.header, rule, *self.rows))


class Goal(NamedTuple):
    name: str
    figure: float
    most: float


def goal_table(title: str, goals: Iterable[Goal]) -> Table:
    rows = [[name, f"{figure:.2f}", f"{most:.4g}", "yes" if figure <= most else "no"] for name, figure, most in goals]
    return Table([title, "Measured", "At most", "Met"], rows, any(row[-1] == "no" for row in rows))


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"
