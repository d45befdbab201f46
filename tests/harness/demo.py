"""Plays an editor's part on a copy of examples/dash, and prints what the server answers.

Usage: python3 -m tests.harness.demo PACKAGE SERVER. It fails if an answer is not the one that it announces.
"""

from __future__ import annotations

import sys
import textwrap
from pathlib import Path

from tests.harness.lsp_client import Client

CHAPTER, TUNING = "02-mechanics.md", "tuning.json"


def show(text: str) -> None:
    print(textwrap.indent(text.strip(), "    "), end="\n\n")


def show_findings(editor: Client, expected_codes: list[str]) -> None:
    for file, finding in editor.diagnostics():
        show(f"{file}:{finding['range']['start']['line'] + 1}: {finding['code']}\n{finding['message']}")
    if not editor.diagnostics():
        show("No errors, no warnings.")
    if editor.codes() != expected_codes:
        sys.exit(f"The findings should have been {expected_codes}.")


def cite_a_missing_value(editor: Client) -> None:
    sentence = "A dash costs `dash.cost` breath."
    print(f"1. Type a new sentence into {CHAPTER}: {sentence}\n")
    editor.set_text(CHAPTER, f"{editor.text(CHAPTER)}\n{sentence}\n")
    show_findings(editor, ["PROSE_CITATION_DANGLING"])


def hover(editor: Client) -> None:
    print("2. Hover over `dash.speed`.\n")
    show(editor.hover(CHAPTER, "dash.speed") or sys.exit("There should have been a hover."))


def create_the_value(editor: Client) -> None:
    print("3. Ask for fixes on `dash.cost`, and take the first.\n")
    actions = editor.actions(CHAPTER, "dash.cost")
    show("\n".join(action["title"] for action in actions))
    before = editor.text(TUNING).splitlines()
    editor.apply(actions[0]["edit"])
    show("\n".join(f"{TUNING}: + {line.strip()}" for line in editor.text(TUNING).splitlines() if line not in before))
    print("4. Nothing has been saved, and the error is gone.\n")
    show_findings(editor, [])


def break_a_rule(editor: Client) -> None:
    print(f"5. Lower dash.speed from 12 to 8 in {TUNING}.\n")
    editor.replace(TUNING, '"dash.speed": 12', '"dash.speed": 8')
    show_findings(editor, ["TUNING_RULE_FAILED"])


def main(package: str, server: str) -> None:
    with Client([server, "--stdio"], Path(package).resolve()) as editor:
        for step in (cite_a_missing_value, hover, create_the_value, break_a_rule):
            step(editor)


if __name__ == "__main__":
    main(*sys.argv[1:])
