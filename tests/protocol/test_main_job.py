"""Citations, rules, hovers and fixes, as a designer meets them in an editor."""

import json

from tests.harness.lsp_client import CAPABILITIES
from tests.harness.package_case import DANGLING, FILES, MECHANICS, TUNING, PackageCase, pick


class MainJob(PackageCase):
    def test_dangling_citation_in_an_unopened_chapter(self):
        self.say("A jump rises `jump.height` tiles.")
        client = self.start()
        [(file, d)] = client.diagnostics()
        self.assertEqual((file, d["code"], d["severity"], d["source"]), (MECHANICS, DANGLING, 1, "opengdd"))
        self.assertEqual(client.covered(file, d["range"]), "jump.height")
        self.assertIn("jump.height", d["message"])

    def test_unsaved_tuning_edit_reaches_every_chapter(self):
        client = self.start()
        client.replace(TUNING, '"gap.width": 1', '"gap.size": 1')
        self.assertEqual(client.codes(), [DANGLING, "TUNING_RULE_INVALID"])
        self.assertEqual([client.covered(f, d["range"]) for f, d in client.diagnostics()], ["gap.width", "gap.width"])
        client.close(TUNING)
        self.assertEqual(client.codes(), [])

    def test_false_rule_shows_its_numbers(self):
        client = self.start()
        client.replace(TUNING, ": 12", ": 8")
        self.assertEqual(client.codes(), [])
        client.replace(TUNING, "0.15", "0.1")
        [(file, d)] = client.diagnostics()
        self.assertEqual((file, d["code"]), (TUNING, "TUNING_RULE_FAILED"))
        self.assertIn("8 * 0.1 = 0.8, which is not >= gap.width = 1", d["message"])
        self.assertEqual(len(d["relatedInformation"]), 3)

    def test_hover_tells_value_range_and_rules(self):
        client = self.start()
        text = client.hover(MECHANICS, "dash.speed")
        self.assertTrue(all(part in text for part in ("12", "8", "20", "covers-the-gap")), text)
        self.assertIn("guess", client.hover(MECHANICS, "bar.refill").lower())
        self.assertTrue(
            "1.79" in client.hover(TUNING, "covers-the-gap") or "1.8" in client.hover(TUNING, "covers-the-gap")
        )
        self.assertEqual(client.hover(MECHANICS, "not.cited"), "")

    def test_create_missing_value_beside_its_siblings(self):
        self.say("A dash costs `dash.cost`.")
        client = self.start()
        client.apply(pick(client.actions(MECHANICS, "dash.cost"), "create missing value"))
        self.assertEqual(client.codes(), [])
        self.assertEqual(client.text(TUNING), FILES[TUNING].replace("0.60,\n", '0.60,\n    "dash.cost": 0,\n'))

    def test_create_open_number_adds_the_map(self):
        self.write(TUNING, '{"values":{}}')
        self.write(MECHANICS, "Wait `bar.delay`.\n")
        self.write("05-build-plan.md", "# Plan\n\n## Stage 1\n\nBuild.\n")
        client = self.start()
        client.apply(pick(client.actions(MECHANICS, "bar.delay"), "create open number"))
        self.assertEqual(json.loads(client.text(TUNING)), {"values": {}, "open": {"bar.delay": None}})
        self.assertEqual(client.codes(), [])

    def test_half_typed_json_keeps_its_names(self):
        client = self.start()
        client.replace(TUNING, '"gap.width": 1', '"gap.width": 1,\n    "gap.')
        self.assertEqual(set(client.codes()), {"TUNING_JSON"})
        self.assertEqual(client.diagnostics()[0][1]["range"]["start"]["line"], 6)
        self.assertIn("12", client.hover(MECHANICS, "dash.speed"))

    def test_repeated_key_is_pointed_out(self):
        client = self.start()
        client.replace(TUNING, '"gap.width": 1', '"gap.width": 5, "gap.width": 1')
        self.assertEqual(client.codes(), [])
        self.assertIn("ADVICE_DUPLICATE_KEY", client.codes(4))

    def test_other_markdown_is_left_alone(self):
        self.write("README.md", "Call `std.vector`.\n")
        self.write("01-notes.md", "Call `std.vector`.\n", self.scratch / "docs")
        self.write("manifest.json", {"name": "a browser add-on"}, self.scratch / "docs")
        client = self.start(self.scratch)
        for name in ("hop/README.md", "docs/01-notes.md", "docs/manifest.json"):
            client.open(name)
        self.assertEqual(client.diagnostics(4), [(f, d) for f, d in client.diagnostics(4) if f == "hop/tuning.json"])
        client.replace("hop/" + MECHANICS, "gap.width", "gap.wide")
        self.assertEqual(client.codes(), [DANGLING])

    def test_two_packages_do_not_share_names(self):
        other = self.package("games/skip")
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 1, "jump.height": 2'), other)
        self.say("Jump `jump.height`.", other)
        self.say("Jump `jump.height`.")
        self.assertEqual([f for f, _ in self.start(self.scratch).diagnostics()], ["hop/" + MECHANICS])

    def test_emoji_before_a_citation(self):
        self.say("🚀 é 漢 `jump.height` then `dash.speed`")
        client = self.start()
        self.assertEqual(client.covered(MECHANICS, client.diagnostics()[0][1]["range"]), "jump.height")
        client.replace(MECHANICS, "jump.height", "gap.width")
        self.assertEqual(client.codes(), [])

    def test_utf8_positions_when_offered(self):
        self.write(MECHANICS, "🚀 `no.key`\n")
        client = self.start(capabilities={**CAPABILITIES, "general": {"positionEncodings": ["utf-8", "utf-16"]}})
        self.assertEqual(client.info["capabilities"]["positionEncoding"], "utf-8")
        self.assertEqual(client.diagnostics()[0][1]["range"]["start"], {"line": 0, "character": 6})

    def test_crlf_and_tabs_survive_a_fix(self):
        windows = FILES[TUNING].replace("  ", "\t").replace("\n", "\r\n")
        self.write(TUNING, windows)
        self.say("It is `gap.depth` deep.")
        client = self.start()
        client.apply(pick(client.actions(MECHANICS, "gap.depth"), "create missing value"))
        self.assertEqual(
            client.text(TUNING), windows.replace('"gap.width": 1\r\n', '"gap.width": 1,\r\n\t\t"gap.depth": 0\r\n')
        )

    def test_bom_does_not_shift_the_first_line(self):
        self.write(MECHANICS, "\ufeff`no.key` is missing.\n")
        client = self.start()
        self.assertEqual(client.covered(MECHANICS, client.diagnostics()[0][1]["range"]), "no.key")

    def test_user_text_stays_text_in_a_hover(self):
        self.write("direction.json", {"pillars": {"calm": "[click](command:quit) ![x](x.png) <img src=x>"}})
        self.say("Keep `pillars.calm`.")
        text = self.start().hover(MECHANICS, "pillars.calm")
        self.assertIn("click", text)
        self.assertNotRegex(text, r"(?<!\\)(\[click|\[x|<img)")
