"""Every recorded case, through `validate` and typed into a live server. README.md gives their format.

CONFORMANCE_SAMPLE=n runs every n-th case only, for builds that start slowly.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.harness.lsp_client import Client, Json, read
from tests.harness.package_case import SERVER

CORPUS = Path(__file__).resolve().parent


def load_cases() -> list[Json]:
    lines = [line for file in sorted(CORPUS.glob("cases/*.jsonl")) for line in read(file).split("\n") if line]
    return [json.loads(line) for line in lines[:: int(os.environ.get("CONFORMANCE_SAMPLE", "1"))]]


def copy_base(base: str, root: Path) -> None:
    shutil.copytree(CORPUS / "bases" / base, root, copy_function=shutil.copyfile)


def edit_json(document: Json, edit: Json) -> Json:
    *parents, last = edit["at"]
    holder = document
    for step in parents:
        holder = holder[step]
    if "set" not in edit:
        del holder[last]
    elif isinstance(holder, list) and last == len(holder):
        holder.append(edit["set"])
    else:
        holder[last] = edit["set"]
    return document


def apply_edit(root: Path, edit: Json) -> None:
    path = root / edit["file"]
    if edit.get("delete"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
        return
    if "text" in edit:
        text = edit["text"]
    else:
        text = path.read_bytes().decode()
        if "append" in edit:
            text += edit["append"]
        elif "replace" in edit:
            assert edit["replace"] in text, f"{edit['replace']!r} is not in {edit['file']}"
            text = text.replace(edit["replace"], edit["with"], 1)
        else:
            text = json.dumps(edit_json(json.loads(text), edit), indent=2, ensure_ascii=False) + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def build_case(case: Json, root: Path) -> None:
    copy_base(case["base"], root)
    for edit in case["edits"]:
        apply_edit(root, edit)


def validate(command: list[str], case: Json, root: Path) -> Json:
    """The exit status and the set of findings, as a case's `expect` spells them."""
    run = subprocess.run([*command, "--json", *case.get("args", ["."])], cwd=root, capture_output=True, timeout=30)
    try:
        report = json.loads(run.stdout)
    except ValueError:
        return {"exit": run.returncode, "findings": ["(no JSON report)"]}
    found = set()
    for group, kind in (("findings", None), ("hints", "hint"), ("safety", "safety")):
        for item in report.get(group, []):
            place = str(item.get("file") or "")
            if place.endswith(".md") and item.get("line"):
                place += f":{item['line']}"
            found.add(f"{kind or item['severity']} {item['code']} {place}".strip())
    return {"exit": run.returncode, "findings": sorted(found)}


def agrees(case: Json, got: Json) -> bool:
    """A reference finding with no line matches ours on any line of that file."""
    if got["exit"] != case["expect"]["exit"]:
        return False
    if case.get("match") == "verdict":
        return True
    expected = set(case["expect"]["findings"])
    return {f if f in expected else f.rsplit(":", 1)[0] for f in got["findings"]} == expected


def may_be_echo(code: str, file: str, findings: list[list[str]]) -> bool:
    """One fault, one squiggle: an editor leaves out a generic twin, and what a faulty schema makes of a record."""
    schema = f"{file.rpartition('/')[0]}/_collection.json"
    return code.endswith("_SCHEMA") or (file != schema and ["COLLECTION_SCHEMA_SHAPE", schema] in findings)


def typed_in(server: list[str], case: Json, scratch: Path) -> str | None:
    """Type the case into unsaved buffers, then undo it. Returns what went wrong, or None."""
    start, goal = scratch / "start", scratch / "goal"
    copy_base(case["base"], start)
    build_case(case, goal)
    for root in (start, goal):  # a live server checks the build record too; the expected findings do not
        (root / "opengdd-build.json").unlink(missing_ok=True)
    names = sorted({edit["file"] for edit in case["edits"]})

    def shown(client: Client) -> list[str]:
        return sorted(json.dumps([f, d["code"], d["range"], d["message"]]) for f, d in client.diagnostics(4))

    with Client(server, goal) as fresh, Client(server, start) as client:
        before = shown(client)
        for name in names:
            client.set_text(name, read(goal / name))
            fresh.open(name)
        if shown(client) != shown(fresh):
            return "typed in, it differs from a fresh start on the same text"
        got = set(client.codes())
        findings = [f.split(maxsplit=2)[1:] for f in case["expect"]["findings"] if f.split()[0] in ("error", "warning")]
        expected = {code for code, _ in findings}
        needed = {code for code, file in findings if not may_be_echo(code, file, findings)}
        if case.get("match") != "verdict" and not (needed <= got <= expected and bool(got) == bool(expected)):
            return f"shows {sorted(got)}, expected {sorted(expected)}"
        for name in names:
            client.set_text(name, read(start / name))
        return None if shown(client) == before else "undone, the diagnostics do not return"


def can_be_typed(case: Json) -> bool:
    base = CORPUS / "bases" / case["base"]
    in_place = all((base / e["file"]).is_file() and not e.get("delete") for e in case["edits"])
    package_only = "args" not in case and all(e["file"] != "opengdd-build.json" for e in case["edits"])
    return in_place and package_only and "\ufeff" not in json.dumps(case["edits"], ensure_ascii=False)


class Conformance(unittest.TestCase):
    def test_validate_agrees_with_the_published_validator(self):
        cases = load_cases()
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case["name"]), tempfile.TemporaryDirectory() as scratch:
                build_case(case, Path(scratch, "package"))
                got = validate([*SERVER, "validate"], case, Path(scratch, "package"))
                self.assertTrue(agrees(case, got), f"expected {case['expect']}, got {got}")

    def test_a_case_typed_in_shows_what_a_fresh_start_shows(self):
        cases = list(filter(can_be_typed, load_cases()))
        self.assertTrue(cases)
        for case in cases:
            with self.subTest(case["name"]), tempfile.TemporaryDirectory() as scratch:
                self.assertIsNone(typed_in(SERVER, case, Path(scratch)))
