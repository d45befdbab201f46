#!/usr/bin/env python3
"""Fail on an #include that points against the layers of docs/architecture.md, and on a reach past the model."""

from __future__ import annotations

import re
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
# Each row may use the rows above it, and the folders of one row know nothing of each other.
CORE = [["text"], ["syntax"], ["index"], ["format"], ["model"], ["compute"], ["balance"], ["language"], ["table"]]
CORE += [["sheet", "export", "diff"], ["document"], ["ide"]]
# What every front may use. protocol/wire/ describes types as JSON, and knows no protocol.
BELOW_FRONTS = ["core/", "protocol/wire/", "server/workspace/", "server/operations/"]
ALLOWED = {
    f"core/{folder}/": [f"core/{below}/" for row in CORE[:level] for below in row] + [f"core/{folder}/"]
    for level, folders in enumerate(CORE)
    for folder in folders
} | {
    "protocol/wire/": ["protocol/wire/"],
    "protocol/": ["protocol/"],
    "server/workspace/": ["core/", "server/workspace/"],
    "server/operations/": BELOW_FRONTS,
    "server/lsp/": [*BELOW_FRONTS, "protocol/", "server/lsp/"],
    "server/cli/": [*BELOW_FRONTS, "server/cli/"],
    "server/native/": [*BELOW_FRONTS, "protocol/", "server/lsp/", "server/cli/", "server/native/"],
    "server/wasm/": [*BELOW_FRONTS, "protocol/", "server/lsp/", "server/cli/", "server/wasm/"],
}
HOSTS = ("server/native/", "server/wasm/")
ONLY_IN_HOSTS = ("asio", "spdlog/", "filesystem", "fstream", "iostream", "thread", "mutex", "chrono", "unistd", "sys/")
UP_TO_THE_MODEL = ("core/text/", "core/syntax/", "core/index/", "core/format/", "core/model/", "protocol/")

INDEX_INSIDES = r"\b(?:Graph|Task|Piece|Symbol|AnyKind)\b|\b(?:graph|in_index)\(\)|(?:\.|->)(?:piece|pieces|tasks)\b"
JSON_TREES = r"\b(?:Json(?:Value|Document|Part|Cursor)|EditableJson|parse_json)\b|(?:\.|->)(?:json|tuning_document)\("
# From a place or a file, a check could reach text that the graph does not know it has read.
UNRECORDED = r"\bgraph\(\)|\bpackage\(\)|(?:\.|->)(?:piece|pieces)\b|\.file\(\)"


def without_comments_and_strings(text: str) -> str:
    return re.sub(r'R"\(.*?\)"|//[^\n]*|\'(?:\\.|[^\'\\])\'|"(?:\\.|[^"\\\n])*"', "", text, flags=re.S)


def include_faults(path: str, text: str) -> list[str]:
    allowed = next((folders for layer, folders in ALLOWED.items() if path.startswith(layer)), None)
    if allowed is None:
        return [f"{path} is in no layer"]
    banned = ("regex",) + (() if path.startswith(HOSTS) else ONLY_IN_HOSTS)
    banned += ("nlohmann/",) if path.startswith("core/") else ()
    ours = [name for name in re.findall(r'#include "(.+)"', text) if not name.startswith(tuple(allowed))]
    theirs = [name for name in re.findall(r"#include <(.+)>", text) if name.startswith(banned)]
    return [f"{path} may not include {name}" for name in ours + theirs]


def reach_faults(path: str, code: str, kinds: set[str]) -> list[str]:
    if path.startswith("core/format/"):
        return [f"{path} uses {word}, which no check records" for word in set(re.findall(UNRECORDED, code))]
    if path.startswith(UP_TO_THE_MODEL):
        return []
    words = set(re.findall(f"{INDEX_INSIDES}|{JSON_TREES}", code)) | (set(re.findall(r"\bk\w+", code)) & kinds)
    return [f"{path} uses {word}, which belongs below the model" for word in sorted(words)]


def main() -> int:
    sources = {
        path.relative_to(PROJECT).as_posix(): path.read_text("utf-8")
        for top in ("core", "protocol", "server")
        for path in sorted((PROJECT / top).rglob("*.[ch]pp"))
    }
    kinds = {name for text in sources.values() for name in re.findall(r"inline constexpr Kind<.*> (k\w+)", text)}
    found: list[str] = []
    for path, text in sources.items():
        found += include_faults(path, text) + reach_faults(path, without_comments_and_strings(text), kinds)
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
