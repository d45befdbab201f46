"""How a package's text, pictures and faults reach the page."""

import base64

from selenium.webdriver.common.keys import Keys

from tests.harness.package_case import FILES, TUNING
from tests.page.browser_case import BrowserCase

PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
MARKUP = "</script></title><!--<script><b class=made>x</b><img src=x.png onerror=\"document.title='ran'\">"


class Text(BrowserCase):
    def test_markup_stays_text_wherever_it_is_written(self):
        tags = MARKUP.replace("<!--", "")
        self.write("manifest.json", {"opengdd": "0.9", "title": MARKUP, "designer": {"name": MARKUP}})
        self.say(f"{tags}\n\n# {tags}\n\n[a](javascript:void(0)) [b](JaVa&#83;cript:x) [c](data:text/html,x) [d](//x)")
        self.write("collections/foes/rat.json", {"name": MARKUP, MARKUP: [MARKUP], "constructor": {"__proto__": 1}})
        self.write("direction.json", {"pillars": {MARKUP: MARKUP}, "palette": {"p": [MARKUP]}})
        question = {"id": "q", "prompt": MARKUP, "type": "choice", "default": "a"}
        self.write("personalization.json", {"questions": [{**question, "options": [{"id": "a", "label": MARKUP}]}]})
        self.render()
        self.assertEqual(self.browser.title, MARKUP)
        self.assertEqual(self.each(".made, img, main script, [onerror]", "it.outerHTML"), [])
        self.assertEqual(self.each("a[href]:not([href^='#'])", "it.outerHTML"), [])
        self.assertRegex(self.text(), "</script></title><script>x ?The picture “x.png” is left out")
        self.assertIn(MARKUP, self.texts("tbody th"))

    def test_markdown_reads_as_commonmark_with_tables(self):
        self.say(
            "3. *one* &amp; **two**\n   - `x < y`\n\n| A | B |\n| - | -: |\n| a<br>b | `gap.width` |\n\nTitle\n---"
        )
        self.render()
        self.assertEqual(self.texts("ol[start='3'] :is(em, strong, li li code)"), ["one", "two", "x < y"])
        self.assertEqual(self.texts("td[style*=right], td:has(br)"), ["a b", "1"])
        self.assertIn("Title", self.texts("h3"))
        self.assertIn("`dash.speed` and `not.cited`", self.text("pre"))
        self.assertIn("Covers the gap and 8 to 20", self.text())

    def test_a_name_that_opens_a_sentence_gets_a_capital(self):
        self.say("`runtime.air` fills `runtime.air`, e.g. `runtime.air`.\n`runtime.air` falls. `x` stays.")
        self.render()
        self.assertIn("Air fills air, e.g. air. Air falls. x stays.", self.text())

    def test_numbers_are_rounded_as_the_program_rounds_them(self):
        cases = {1.09375: "1.094", 1.0625: "1.062", 1.1875: "1.188", 1 / 6: "0.1667", -1234.5: "-1234.5"}
        cases |= {199.99: "199.99", 0.6 * 3: "1.8", 1.5e-7: "0.00000015", 1.5e-10: "1.5e-10", 4e20: "4e20"}
        self.write(TUNING, {"values": {f"n.k{index}": number for index, number in enumerate(cases)}})
        self.render()
        self.assertEqual(self.texts(".numbers .number"), list(cases.values()))

    def test_no_number_misleads_in_a_rule_a_card_or_a_table(self):
        values = {"a.low": 1.23441, "a.high": 1.23442, "a.tenth": 0.1, "a.tiny": 1e-7}
        rules = {"apart": "a.low < a.high", "sum": "a.sum == a.tenth * 3", "over": "a.over == a.tenth * 3.00001"}
        opened = {"a.sum": None, "a.over": None}
        self.write(TUNING, {"values": values, "open": opened, "ranges": {"a.over": [1e-7, 0.3]}, "rules": rules})
        self.write("collections/foes/rat.json", {"tiny": 1e-7, "huge": 4e20, "list": [0.12345]})
        self.render()
        self.assertEqual(self.text("[id='rules.apart'] .arithmetic"), "1.23441 < 1.23442")
        self.assertEqual(self.text("[id='rules.over'] .verdict"), "Fails: 0.300001 is outside its range")
        self.assertEqual(self.texts("[id='collections.foes.rat'] td"), ["0.0000001", "4e20", "0.12345"])
        self.assertEqual(self.text(".gauge"), "0.0000001 to 0.3")
        for address, words in [("a.sum", "0.3"), ("a.tiny", "0.0000001"), ("a.low", "1.23441")]:
            self.one(f".numbers [data-address='{address}']").send_keys(Keys.ENTER)
            self.assertEqual(self.text(".card-head strong"), words)

    def test_a_tag_covers_what_the_format_says(self):
        self.write(
            "personalization.json", {"questions": [{"id": "q", "prompt": "Who?", "type": "text", "default": "Al"}]}
        )
        self.say(
            "> Quoted.\n> DELEGATED: Free.\n> > PERSONALIZATION: q Asked.\n> Free again.\nFixed.\n\n"
            "> RULESET: one (initial)\n> Ruled.\n> DELEGATED:\n> - Both."
        )
        self.render()
        around = "[...document.querySelectorAll('.passage')].filter(p => p.contains(it)).map(p => p.classList[1])"
        covered = dict(self.each(".part p", f"[it.textContent, {around}]"))
        expected = {
            "Quoted.": [],
            "Free.": ["delegated"],
            "Asked.": ["delegated", "personalization"],
            "Free again.": ["delegated"],
            "Fixed.": [],
            "Ruled.": ["ruleset"],
            "Both.": ["ruleset", "delegated"],
        }
        self.assertEqual({text: covered.get(text) for text in expected}, expected)

    def test_front_matter_and_task_lists_read_as_in_a_note_taking_program(self):
        lines = ["---", "status: draft", "owner: audio", "---", "# Sound", "- [ ] Bell", "- [x] Rain", "- Wind [x] too"]
        self.write("06-sound.md", "\r\n".join([*lines, "", "> DELEGATED: The tune."]))
        self.render()
        self.assertIn("Sound status: draft · owner: audio ☐ Bell ☑\ufe0e Rain Wind [x] too DELEGATED TO", self.text())

    def test_front_matter_may_have_any_key_and_blank_lines(self):
        self.write("06-son.md", "---\ndate created: today\n\nétat: brouillon\nlang: fr\n...\n# Son\n")
        self.render()
        self.assertEqual(self.text("[lang=fr]"), "Son date created: today · état: brouillon · lang: fr")

    def test_links_lead_within_the_page(self):
        self.write("03-content.md", "# Content\n\n## Café & Bar\n\n## Notes\n\n## Notes\n\n## Own {#mine}\n")
        self.write("collections/foes/rat.json", {"name": "Rat"})
        links = {
            "03-content.md#caf%C3%A9--bar": "Café & Bar",
            "./03-content.md": "Content",
            "03-content.md#mine": "Own",
            "#dash": "Dash",
            "tuning.json": "Numbers",
            "collections/foes/rat.json": "Rat",
        }
        self.say(" ".join(f"*[go]({link})*" for link in links) + " **[again](03-content.md#notes-1)** [no](notes.txt)")
        self.render()
        target = "document.getElementById(it.getAttribute('href').slice(1))"
        self.assertEqual(self.each("em a", f"{target}.textContent.trim()"), list(links.values()))
        self.assertEqual(self.each("strong a", f"{target}.previousElementSibling.textContent"), ["Notes"])
        self.assertEqual(self.texts("a:not([href])"), ["no"])

    def test_only_pictures_inside_the_package_are_embedded(self):
        self.write("art/a dot.gif", PIXEL)
        self.write("outside.gif", PIXEL, self.scratch)
        (self.root / "linked.gif").symlink_to(self.scratch / "outside.gif")
        others = ["../outside.gif", "linked.gif", (self.scratch / "outside.gif"), "missing.png", "tuning.json"]
        self.say(
            "![Dot](art/a%20dot.gif) ![Again][dot] "
            + " ".join(f"![]({each})" for each in others)
            + "\n\n[dot]: <art/a dot.gif>"
        )
        notes = self.render()
        self.assertEqual(self.each("img", "[it.alt, it.naturalWidth]"), [["Dot", 1], ["Again", 1]])
        self.assertEqual(len(self.texts(".left-out")), len(others))
        self.assertIn("linked.gif is left out, because it cannot be read: it is a link that leads outside", notes)

    def test_a_package_with_errors_says_so_first(self):
        self.say("It costs `no.such`.")
        self.assertIn("The design has 1 error", self.render())
        self.assertTrue(self.text().startswith("This design has 1 error"))
        self.one(".errors summary").click()
        self.assertIn("02-mechanics.md, line 18: no.such is not in tuning.json", self.text(".errors"))
        self.assertIn("It costs no.such.", self.text())

    def test_json_of_any_shape_still_gives_the_chapters(self):
        names = [name for name in FILES if name.endswith(".json")]
        names += ["direction.json", "clocks.json", "personalization.json", "contracts/c.json"]
        names += ["collections/foes/_collection.json", "collections/foes/rat.json"]
        members = ["values", "rules", "mood", "contrast", "palette", "questions", "record", "rows", "target", "id"]
        shapes = ['{"values": {"a.b": [1e999', "null", [1, {}]]
        shapes += [dict.fromkeys(members, inner) for inner in ("x", [None, {"id": "a"}], {"a": None, "b.c": [{}]})]
        for shape in shapes:
            with self.subTest(shape):
                for name in names:
                    self.write(name, shape)
                self.render()
                self.assertRegex(self.text(), "^This design has .* You dash over gaps.* A landing stuns")
