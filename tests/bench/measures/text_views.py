"""Tables in Neovim and Emacs

One changed cell of the Table view's table is written, until its file is saved and the buffer is drawn again. The
editors are those on the `PATH`, without a screen.
"""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.measures.table_view import RECORDS, write_wares

PROJECT = Path(__file__).resolve().parents[3]
SCRIPTS = PROJECT / "tests/bench/editors"
NEOVIM = ["nvim", "--clean", "-n", "--headless", "--cmd", "lua vim.opt.runtimepath:prepend(vim.env.PLUGIN)"]
EMACS = ["emacs", "--batch", "-f", "package-initialize", "-L", f"{PROJECT}/editors/emacs"]
EDITORS = {
    "Neovim": [*NEOVIM, "-S", f"{SCRIPTS}/write_cell.lua", "-c", "cquit"],
    "Emacs": [*EMACS, "-l", f"{SCRIPTS}/write_cell.el"],
}
MOST_MILLISECONDS = 200


def median_in(bench: Bench, command: list[str]) -> float:
    root = bench.folder()
    write_wares(root)
    path = f"{Path(bench.server).parent}{os.pathsep}{os.environ['PATH']}"
    variables = {**os.environ, "PATH": path, "HOME": str(bench.folder()), "PLUGIN": f"{PROJECT}/editors/neovim"}
    run = subprocess.run(command, cwd=root, env=variables, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return statistics.median(map(float, run.stdout.split()))


def measure(bench: Bench) -> Iterator[Table]:
    medians = {name: median_in(bench, command) for name, command in EDITORS.items() if shutil.which(command[0])}
    if medians:
        goals = [Goal(name, float(milliseconds(median)), MOST_MILLISECONDS) for name, median in medians.items()]
        yield goal_table(f"Writing a cell among {RECORDS:,} records, in milliseconds", goals)
