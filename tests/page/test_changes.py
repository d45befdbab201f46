"""`render --since`."""

import json

from tests.harness.package_case import FILES, MECHANICS, TUNING
from tests.page.browser_case import BrowserCase


class Changes(BrowserCase):
    def setUp(self):
        super().setUp()
        self.root = self.package("design")
        self.write("collections/foes/bat.json", {"name": "Bat", "health": 3, "sound": "squeak"})
        self.commit()

    def test_what_changed_is_listed_and_marked_and_nothing_else(self):
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 1.5').replace(">= dash.d", "> dash.d"))
        self.write(MECHANICS, "<!--\n\n-->\n" + FILES[MECHANICS].replace("landing stuns", "landing dazes"))
        self.write("collections/foes/bat.json", {"name": "Bat", "health": 3, "sound": "shriek"})
        self.write("collections/foes/rat.json", {"name": "Rat"})
        self.render("--since", "HEAD")
        self.assertIn("Changed gap.width 1 → 1.5", self.text(".changes"))
        self.assertIn("Changed A landing stuns → dazes for 0.35 seconds.", self.text(".changes"))
        self.assertIn("Added Foes Rat Changed Bat › sound squeak → shriek", self.text(".changes"))
        marked = {text.partition(" Holds")[0] for text in self.texts(".changed")}
        self.assertEqual(marked, {"1.5", "A landing dazes for 0.35 seconds.", "shriek", "Rat", "One at a time"})
        self.assertEqual(len(self.texts(".changes dt a")), 5)
        self.point_at("p .changed")
        self.assertIn("Changed 1 → 1.5", self.text(".card"))

    def test_a_rename_is_one_change(self):
        for name in FILES:
            self.write(name, FILES[name].replace("dash.speed", "dash.pace"))
        self.write(
            MECHANICS, (self.root / MECHANICS).read_text().replace("`dash.pace` and `not", "`dash.speed` and `not")
        )
        self.render("--since", "HEAD")
        self.assertEqual(self.texts(".changes"), ["Renamed dash.speed → dash.pace"])
        self.assertEqual(self.each(".changed", "it.id"), ["values.dash.pace"])

    def test_numbers_that_a_preset_or_a_formula_moved_are_marked_under_each_answer(self):
        def ask(default, **speeds):
            options = [{"id": name, "label": name, "sets": {"dash.speed": speed}} for name, speed in speeds.items()]
            question = {"id": "pace", "prompt": "How fast?", "type": "choice", "default": default, "options": options}
            self.write("personalization.json", {"questions": [question]})

        self.write(TUNING, FILES[TUNING].replace('"rules": {', '"rules": {"refill": "bar.refill == dash.speed / 4",'))
        ask("calm", calm=10, brisk=12, wild=16, mad=18)
        self.commit()
        ask("brisk", brisk=12, wild=20, mad=18, slow=8)
        self.render("--since", "HEAD")
        self.assertIn("How fast? › wild › dash.speed 16 → 20", self.text(".changes"))
        for answer, marked in [("mad", []), ("wild", ["20", "5"]), ("slow", []), ("brisk", ["12", "3"])]:
            self.choose(answer)
            self.assertEqual(sorted(set(self.texts("p .changed"))), marked, answer)
        self.point_at("p [data-address='bar.refill']")
        self.assertIn("Changed 2.5 → 3", self.text(".card"))

    def test_a_removed_record_and_a_reworded_test_read_without_json(self):
        plan = "# Plan\n\n## AT-1: Speed\n\n```test\n{}\n```\n"
        test = {"type": "scenario", "given": "a fox", "when": "it dashes", "then": "it moves at dash.speed"}
        self.write("05-build-plan.md", plan.format(json.dumps(test)))
        self.commit()
        self.write("05-build-plan.md", plan.format(json.dumps({**test, "then": "it flies at dash.speed"})))
        (self.root / "collections/foes/bat.json").unlink()
        self.render("--since", "HEAD")
        self.assertEqual(self.texts(".changes"), ["Removed Foes Bat", "Changed AT-1 › then it moves → flies at 12"])

    def test_a_new_test_and_a_long_new_entry_are_told_briefly(self):
        test = json.dumps({"type": "scenario", "given": "a fox", "when": "it dashes", "then": "it lands"})
        self.write("05-build-plan.md", FILES["05-build-plan.md"] + f"\n## AT-9: Landing\n\n```test\n{test}\n```\n")
        self.write("direction.json", {"pillars": {"calm": "Quiet. " * 100}})
        self.render("--since", "HEAD")
        self.assertIn("Added AT-9: Landing", self.texts(".changes"))
        self.assertRegex(self.texts(".changes")[-1], r"^Added Pillars calm (Quiet\. ){9,30}Quiet\.…$")

    def test_a_picture_that_changed_is_a_change_here_and_in_the_review(self):
        names = ["map.svg", "tag.svg", "same.svg", "mood.svg", "ignored.svg", "hidden.svg"]
        self.say("![](map.svg) <img src=tag.svg> ![](same.svg) ![](ignored.svg) <!-- ![](hidden.svg) -->")
        self.write("direction.json", {"anti": {"glare": {"not": "glare", "image": "mood.svg", "license": "CC0"}}})
        self.write(".gitignore", "ignored.svg\n")
        for name in names:
            self.write(name, '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
        self.commit()
        for name in set(names) - {"same.svg"}:
            self.write(name, '<svg xmlns="http://www.w3.org/2000/svg" width="18" height="9"/>')
        self.render("--since", "HEAD")
        self.assertEqual(self.texts(".changes"), ["Changed map.svg Changed tag.svg Changed mood.svg"])
        self.assertEqual(self.each(".changed", "`#${it.id}`"), self.each(".changes a", "it.getAttribute('href')"))
        self.assertNotIn("hidden.svg", self.page.read_text())
        review = self.cli("diff", "--since", "HEAD")
        self.assertEqual(review.returncode, 1)
        self.assertIn("Pictures\n  changed map.svg\n  changed tag.svg\n  changed mood.svg\n", review.stdout)

    def test_a_changed_row_of_a_table_and_a_tiny_number_are_marked_and_readable(self):
        self.write(MECHANICS, FILES[MECHANICS].replace("| dash |", "| leap |"))
        self.write("collections/foes/bat.json", {"name": "Bat", "health": 1e-7, "sound": "squeak"})
        self.render("--since", "HEAD")
        self.assertEqual(self.texts("tr.changed td:first-child"), ["leap"])
        self.assertIn("Bat › health 3 → 0.0000001", self.text(".changes"))

    def test_wording_is_listed_as_words_and_code_as_it_is_written(self):
        self.say("A **slow** [bat](01-overview.md) flies.\n\nSee [this](#dash).\n\n| Key |\n| - |\n| A |")
        self.commit()
        added = {
            "<details>\n<summary>Why `dash.speed`</summary>\n\n</details>": ["Why 12"],
            "<table><tr><td>One</td><td>2*3*4</td></tr></table>": ["One · 2*3*4"],
            "> [!NOTE]\n> Mind List<Foe> &amp; A* paths.[^n]": ["Note: Mind List<Foe> & A* paths."],
            "**First of two. Then the other.**": ["First of two.", "Then the other."],
            '<img alt="Map" src="m.png"> ![](n.png)': ["(picture: Map) (picture: n.png)"],
            "- [x] Bell $a_1$\n\n## Sound {#own}": ["☑\ufe0e Bell a_1", "Sound"],
            "```html\n<b>*x*</b>\n```": ["<b>*x*</b>"],
        }
        changed = "A **fast** [bat](01-overview.md) flies.\n\nSee [this](tuning.json).\n\n| Key |\n| - |\n| A |"
        self.say("\n\n".join([changed + "\n| <kbd>B</kbd>\\|C |", *added]))
        self.render("--since", "HEAD")
        expected = ["A slow → fast bat flies.", "See this. only its links or formatting", "B|C"]
        self.assertEqual(self.texts(".changes dd"), expected + [words for each in added.values() for words in each])
        self.assertEqual(len(self.texts(".changes dt a")), len(self.texts(".changes dt")))
        self.assertEqual("".join(self.texts(":is(summary, td) > .changed")), "WhyOne2*3*4")

    def test_markup_without_words_is_not_listed(self):
        self.write(MECHANICS, FILES[MECHANICS].replace("```text", "<div>\n\n```lua") + "\n</div>\n")
        self.render("--since", "HEAD")
        self.assertEqual(self.texts("#changes + p, .changes, .changed"), ["Only formatting has changed."])

    def test_it_says_when_nothing_changed_and_when_it_cannot_tell(self):
        self.render("--since", "HEAD")
        self.assertIn("Changes since HEAD Nothing has changed.", self.text())
        self.write(TUNING, "{")
        self.assertIn("No change is marked", self.render("--since", "HEAD"))
        self.assertRegex(self.text("#changes + p"), "^No change is marked, .*tuning.json")
        self.assertEqual(self.cli("render", "--since", "no-such-branch", "-o", "page.html").returncode, 2)
        self.assertFalse((self.root / "page.html").exists())
