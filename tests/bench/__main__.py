"""Runs the measures of tests/bench/measures, and prints each as Markdown. Exits 1 when a goal is missed."""

from __future__ import annotations

import argparse
import importlib
import inspect
import pkgutil
import re
import sys
import tempfile
from pathlib import Path

from tests.bench import measures
from tests.bench.kit import Bench, Table

PAGE = Path(__file__).resolve().parents[2] / "docs/performance.md"
NAMES = [module.name for module in pkgutil.iter_modules(measures.__path__)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"by default all: {', '.join(NAMES)}")
    parser.add_argument("--server", type=Path, default=Path("build/opengdd-lsp"))
    parser.add_argument("--wasm", type=Path, default=Path("build/wasm/bin/opengdd-lsp.js"), help="left out if missing")
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--quick", action="store_true", help="leave out what takes minutes")
    extent.add_argument("--write", action="store_true", help="also put each section into docs/performance.md")
    options = parser.parse_args()
    for name in sorted(set(options.names) - set(NAMES)):
        parser.error(f"there is no measure named {name}")
    return options


def with_section(page: str, section: str) -> str:
    """In place of the section with the same heading, or else at the end."""
    heading = section.partition("\n")[0]
    old = re.search(rf"^{re.escape(heading)}\n.*?(?=\n## |\Z)", page, re.MULTILINE | re.DOTALL)
    return page[: old.start()] + section + page[old.end() :] if old else f"{page}\n{section}"


def main() -> int:
    options = parse_options()
    misses_goal = False
    with tempfile.TemporaryDirectory() as scratch:
        wasm = str(options.wasm.resolve()) if options.wasm.exists() else None
        bench = Bench(str(options.server.resolve()), wasm, Path(scratch).resolve(), options.quick)
        for name in options.names or NAMES:
            module = importlib.import_module(f"{measures.__name__}.{name}")
            tables: list[Table] = list(module.measure(bench))
            if not tables:
                print(f"NOT RUN: {name}\n", file=sys.stderr)
                continue
            section = "\n\n".join([f"## {inspect.getdoc(module)}", *(table.markdown() for table in tables)]) + "\n"
            print(section, flush=True)
            if options.write:
                PAGE.write_text(with_section(PAGE.read_text("utf-8"), section), "utf-8")
            misses_goal = misses_goal or any(table.misses_goal for table in tables)
    return int(misses_goal)


if __name__ == "__main__":
    sys.exit(main())
