"""The limits in docs/limits.md, and large input inside them."""

import os
import unittest

from tests.harness.lsp_client import frame
from tests.harness.package_case import DANGLING, IS_SANITIZED, MECHANICS, SERVER, TUNING, PackageCase

MEBIBYTE = 1 << 20
# A sanitizer reserves terabytes of address space.
CAPPED = SERVER if IS_SANITIZED else ["prlimit", f"--data={512 * MEBIBYTE}", "--cpu=60", *SERVER]
# Inputs that a build without optimisation gets through.
LARGE = 20_000 if IS_SANITIZED else MEBIBYTE


class Limits(PackageCase):
    def test_a_message_over_64_mebibytes_is_skipped(self):
        client = self.start(program=CAPPED)
        client.settle()
        client.write(frame(b" " * (64 * MEBIBYTE + 1)))
        self.assertIn("the limit is 64 MiB", client.receive()["error"]["message"])
        self.assertIn("12", client.hover(MECHANICS, "dash.speed"))

    def test_a_file_over_32_mebibytes_fails_unread(self):
        for name in (MECHANICS, TUNING, "06-extra.md", "clocks.json", "collections/foes/a.json", "contracts/a.json"):
            with self.subTest(name):
                root = self.package(name.replace("/", "-") + "-package")
                self.write(name, "", root)
                os.truncate(root / name, 32 * MEBIBYTE + 1)
                self.assert_refused(self.report(str(root), CAPPED), name, "larger than 32 MiB")

    def test_a_buffer_is_checked_again_once_it_is_back_under_the_limit(self):
        client = self.start(program=CAPPED)
        client.open(MECHANICS, "`no.key`\n" + "a" * 32 * MEBIBYTE)
        self.assertIn("larger than 32 MiB", client.diagnostics()[0][1]["message"])
        rest = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
        client.change(MECHANICS, {"range": rest, "text": ""})
        self.assertEqual(client.codes(), [DANGLING])

    def test_deep_json_and_deep_or_long_rules(self):
        for reason, content in {
            "256 levels": '{"values": ' + "[" * 500_000,
            "64 levels": {"values": {}, "rules": {"deep": "(" * 100 + "1" + ")" * 100 + " > 0"}},
            "2048 tokens": {"values": {}, "rules": {"long": "1 + " * 100_000 + "1 > 0"}},
        }.items():
            self.write(TUNING, content)
            self.assert_refused(self.report(".", CAPPED), TUNING, reason)

    @unittest.skipIf(IS_SANITIZED, "too slow without optimisation")
    def test_too_many_values_entries_or_paragraphs(self):
        for name, content, reason in (
            ("clocks.json", "[" + "0," * 2_000_000 + "0]", "1000000 values"),
            (TUNING, '{"values": {' + '"a":0,' * 2_000_000 + '"a":0}}', "250000 entries"),
            (MECHANICS, "#\n" * 2_000_000, "250000 paragraphs"),
        ):
            root = self.package(name + "-package")
            self.write(name, content, root)
            self.assert_refused(self.report(str(root), CAPPED), name, reason)

    def test_the_editor_gets_a_thousand_diagnostics_and_a_count_of_the_rest(self):
        self.write(MECHANICS, "`no.key`\n" * 1234)
        client = self.start()
        client.settle()
        *shown, last = client.published[client.uri(MECHANICS)]
        self.assertEqual([diagnostic["code"] for diagnostic in shown], [DANGLING] * 1000)
        self.assertIn("234 more", last["message"])
        self.assertEqual(self.report()["summary"]["errors"], 1234)

    def test_a_very_long_line_is_marked_exactly(self):
        line = "é `dash.speed` " * (LARGE // 16)
        self.write(MECHANICS, line + "`no.key`")
        client = self.start(program=CAPPED)
        [(_, diagnostic)] = client.diagnostics()
        self.assertEqual(diagnostic["range"]["start"], {"line": 0, "character": len(line) + 1})
        client.replace(MECHANICS, "no.key", "gap.width")
        self.assertEqual(client.codes(), [])

    def test_very_many_unknown_fields(self):
        count = LARGE // 500
        self.write("collections/foes/_collection.json", {"record": {f"a{n}": {"type": "number"} for n in range(count)}})
        self.write("collections/foes/slime.json", {f"b{n}": 1 for n in range(count)})
        self.assertEqual(self.report(".", CAPPED)["summary"]["errors"], count)

    def test_a_very_long_chain_of_links_and_its_loop(self):
        length = LARGE // 50
        self.say("`collections.steps`")
        link = {"type": "link", "to": "steps", "loops": False}
        self.write("collections/steps/_collection.json", {"record": {"next": link}})
        for n in range(length + 1):
            (self.root / f"collections/steps/s{n}.json").write_text(f'{{"next": "s{n + 1}"}}' if n < length else "{}")
        client = self.start(program=CAPPED)
        self.assertEqual(client.codes(), [])
        client.set_text(f"collections/steps/s{length}.json", '{"next": "s0"}')
        self.assertEqual(client.codes(), ["COLLECTION_LINK_LOOP"])
