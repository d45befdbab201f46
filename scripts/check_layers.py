#!/usr/bin/env python3
"""Fail on an #include that points against the layers of docs/architecture.md, and on a reach past the model."""

from __future__ import annotations

import re
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
# Each row may use the rows above it, and the folders of one row know nothing of each other.
CORE = [["text"], ["syntax"], ["index"], ["format"], ["model"], ["compute"], ["balance"], ["language"], ["table"]]
CORE += [["sheet", "export", "diff", "merge"], ["document"], ["ide"]]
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
    "server/mcp/": [*BELOW_FRONTS, "protocol/", "server/mcp/"],
    # The command `mcp` starts that front.
    "server/cli/": [*BELOW_FRONTS, "server/cli/", "server/mcp/session.hpp"],
    "server/native/": [*BELOW_FRONTS, "protocol/", "server/lsp/", "server/cli/", "server/native/"],
    "server/wasm/": [*BELOW_FRONTS, "protocol/", "server/lsp/", "server/cli/", "server/wasm/"],
}
HOSTS = ("server/native/", "server/wasm/")
# Every other folder reads a package through the model.
KNOW_THE_FORMAT = ("core/text/", "core/syntax/", "core/index/", "core/format/", "core/model/", "core/language/")
ONLY_IN_HOSTS = ("asio", "spdlog/", "filesystem", "fstream", "iostream", "thread", "mutex", "chrono", "unistd", "sys/")
UP_TO_THE_MODEL = ("core/text/", "core/syntax/", "core/index/", "core/format/", "core/model/", "protocol/")

INDEX_INSIDES = r"\b(?:Graph|Task|Piece|Symbol|AnyKind)\b|\b(?:graph|in_index)\(\)|(?:\.|->)(?:piece|pieces|tasks)\b"
JSON_TREES = r"\b(?:Json(?:Value|Document|Part|Cursor)|EditableJson|parse_json)\b|(?:\.|->)(?:json|tuning_document)\("
JSON_TREES += r"|\bof_file\b"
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
    if not path.startswith(KNOW_THE_FORMAT):
        ours += re.findall(r'#include "(core/format/.+)"', text)
    theirs = [name for name in re.findall(r"#include <(.+)>", text) if name.startswith(banned)]
    return [f"{path} may not include {name}" for name in ours + theirs]


def reach_faults(path: str, code: str, kinds: set[str]) -> list[str]:
    if path.startswith("core/format/"):
        return [f"{path} uses {word}, which no check records" for word in set(re.findall(UNRECORDED, code))]
    # A merge works on the text of files, which need be no package.
    if path.startswith((*UP_TO_THE_MODEL, "core/merge/")):
        return []
    words = set(re.findall(f"{INDEX_INSIDES}|{JSON_TREES}", code)) | (set(re.findall(r"\bk\w+", code)) & kinds)
    return [f"{path} uses {word}, which belongs below the model" for word in sorted(words)]


def declared_in(header: str) -> tuple[set[str], set[str]]:
    """The functions, and the types and constants, at namespace level: clang-format starts those in column 0."""
    code = re.sub(r"namespace shapes \{.*?\n\}", "struct shapes {", without_comments_and_strings(header), flags=re.S)
    functions = re.findall(r"^\w[^(={\n]*[ *&](\w+)\(", code, flags=re.M)
    types = re.findall(r"^(?:struct|class|enum class|using) (\w+) [{=:]", code, flags=re.M)
    constants = re.findall(r"^(?:inline )?constexpr [^(={\n]* (k\w+)", code, flags=re.M)
    return set(functions), {*types, *constants}


def format_faults(sources: dict[str, str]) -> list[str]:
    """A feature may use of core/format only what a model header exports, and no check, whatever its includes bring."""
    model = "".join(text for path, text in sources.items() if path.startswith("core/model/"))
    exported = set(re.findall(r'#include "(.+)" +// IWYU pragma: export', model))
    hidden: set[str] = set()
    public: set[str] = set()
    checks: set[str] = set()
    for path, text in sources.items():
        functions, others = declared_in(text) if path.endswith(".hpp") else (set(), set())
        is_hidden = path.startswith("core/format/") and path not in exported
        (hidden if is_hidden else public).update({f"{name}(" for name in functions}, others)
        if path in exported:
            checks.update(re.findall(r"\w+\((?=Check&)", text))
    hidden = (hidden - public) | checks
    found = []
    for path, text in sources.items():
        if path.startswith((*KNOW_THE_FORMAT, "protocol/")):
            continue
        words = set(re.findall(r"(?<![.>:\w])\w+\(?", without_comments_and_strings(text)))
        words |= {word.rstrip("(") for word in words}
        functions, others = declared_in(text)
        for word in sorted(words & hidden - {f"{name}(" for name in functions} - others):
            found.append(f"{path} uses {word.rstrip('(')}, which only core/format declares")
    return found


def main() -> int:
    sources = {
        path.relative_to(PROJECT).as_posix(): path.read_text("utf-8")
        for top in ("core", "protocol", "server")
        for path in sorted((PROJECT / top).rglob("*.[ch]pp"))
    }
    kinds = {name for text in sources.values() for name in re.findall(r"inline constexpr Kind<.*> (k\w+)", text)}
    found = format_faults(sources)
    for path, text in sources.items():
        found += include_faults(path, text) + reach_faults(path, without_comments_and_strings(text), kinds)
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
