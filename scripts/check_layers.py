#!/usr/bin/env python3
"""Fail on an #include that points against the layers of docs/architecture.md."""

from __future__ import annotations

import re
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
CORE = [f"core/{name}/" for name in "text syntax index format model balance language diff ide".split()]
ALLOWED = {folder: CORE[: index + 1] for index, folder in enumerate(CORE)} | {"protocol/": ["protocol/"]}
NOT_IN_CORE = ("nlohmann/", "asio", "spdlog/", "filesystem", "fstream", "thread", "regex")


def faults(path: str, text: str) -> list[str]:
    allowed = next((folders for layer, folders in ALLOWED.items() if path.startswith(layer)), None)
    if allowed is None:
        return [f"{path} is in no layer"]
    ours = [name for name in re.findall(r'#include "(.+)"', text) if not name.startswith(tuple(allowed))]
    theirs = [name for name in re.findall(r"#include <(.+)>", text) if name.startswith(NOT_IN_CORE)]
    return [f"{path} may not include {name}" for name in ours + (theirs if path.startswith("core/") else [])]


def main() -> int:
    sources = [path for top in ("core", "protocol") for path in sorted((PROJECT / top).rglob("*.[ch]pp"))]
    found = [
        fault for path in sources for fault in faults(path.relative_to(PROJECT).as_posix(), path.read_text("utf-8"))
    ]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
