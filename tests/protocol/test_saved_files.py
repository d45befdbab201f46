"""Every kind of file in a package, as people and their editors save it."""

import json
import shutil

from tests.harness.package_case import DANGLING, FILES, MECHANICS, PROJECT, TUNING, PackageCase


def as_json(text, name, **layout):
    return json.dumps(json.loads(text), **layout) if name.endswith(".json") else text


SAVES = {
    "CRLF": lambda text, _: text.replace("\n", "\r\n"),
    "CR": lambda text, _: text.replace("\n", "\r"),
    "byte order mark": lambda text, _: "\ufeff" + text,
    "no final newline": lambda text, _: text.rstrip("\n"),
    "blank lines at the end": lambda text, _: text + "\n \n",
    "trailing spaces": lambda text, _: text.replace("\n", " \n"),
    "tabs": lambda text, name: as_json(text, name, indent="\t", ensure_ascii=False),
    "one line, escaped": lambda text, name: as_json(text, name, separators=(",", ":")),
}

# These judge the bytes themselves: the lantern's build record hides its hash from the safety scan with an escape.
ABOUT_SPELLING = ("ADVICE_ENCODING", "INJECTION_OBFUSCATED_BLOCK")


class SavedFiles(PackageCase):
    def result_of(self, source, save):
        """The findings of a copy whose files are all saved in one way, with a fault added to every chapter."""
        root = self.scratch / "Défense de la tour"
        shutil.rmtree(root, ignore_errors=True)
        shutil.copytree(source, root)
        for path in [*root.rglob("*.json"), *root.glob("0*.md")]:
            if not path.name.endswith(".pack.json"):  # A pack is identified by its exact bytes.
                text = path.read_text("utf-8") + ("\n`no.key`\n" if path.suffix == ".md" else "")
                path.write_bytes(save(text, path.name).encode())
        report = json.loads(self.cli("validate", "--json", "--review", str(root)).stdout)
        items = [item for group in ("findings", "hints", "safety", "advice") for item in report[group]]
        return sorted(
            (item["code"], item["file"], item.get("line", 0) if item["file"].endswith(".md") else 0)
            for item in items
            if item["code"] not in ABOUT_SPELLING
        )

    def test_each_way_of_saving_gives_the_result_of_a_clean_file(self):
        for source in (PROJECT / "examples/tower-rooms", PROJECT / "tests/conformance/bases/lantern"):
            clean = self.result_of(source, lambda text, _: text)
            self.assertIn(DANGLING, [code for code, _, _ in clean])
            for name, save in SAVES.items():
                with self.subTest(package=source.name, saved=name):
                    self.assertEqual(self.result_of(source, save), clean)

    def test_a_byte_order_mark_in_json_passes_with_advice(self):
        self.write(TUNING, "\ufeff" + FILES[TUNING])
        report = self.report()
        self.assertEqual(report["verdict"], "PASS")
        self.assertIn("ADVICE_ENCODING", [item["code"] for item in report["advice"]])

    def test_another_encoding_is_named_in_every_kind_of_file(self):
        root = self.scratch / "tower-rooms"
        for encoding, word in (("utf-16", "UTF-16"), ("utf-16-be", "not UTF-8"), ("cp1252", "not UTF-8")):
            shutil.copytree(PROJECT / "examples/tower-rooms", root, dirs_exist_ok=True)
            paths = [*root.rglob("*.json"), *root.glob("0*.md")]
            for path in paths:
                path.write_bytes((path.read_text("utf-8") + "é").encode(encoding, "replace"))
            with self.subTest(encoding):
                named = {file for file, d in self.start(root).diagnostics(4) if word in d["message"]}
                self.assertEqual(named, {str(path.relative_to(root)) for path in paths})

    def test_a_chapter_in_another_encoding_is_still_checked(self):
        for encoding in ("latin-1", "utf-16"):
            self.write(MECHANICS, "Café `no.key`\n".encode(encoding))
            [(_, diagnostic)] = self.start().diagnostics()
            self.assertEqual((diagnostic["code"], diagnostic["range"]["start"]["character"]), (DANGLING, 6))
