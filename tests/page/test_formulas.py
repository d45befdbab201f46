"""`formulas` fences, and the numbers that the formula language computes."""

import json

from tests.harness.package_case import FILES, PROJECT, TUNING
from tests.page.browser_case import BrowserCase

OPTIONS = [{"id": name, "label": name, "sets": {"dash.speed": speed}} for name, speed in [("calm", 10), ("wild", 20)]]
PACE = {"id": "pace", "prompt": "How fast?", "type": "choice", "default": "calm", "options": OPTIONS}


class Formulas(BrowserCase):
    def setUp(self):
        super().setUp()
        self.write("personalization.json", {"questions": [PACE]})

    def fence(self, *lines, before=""):
        self.say(before + "\n".join(["```formulas", *lines, "```"]))

    def test_figures_checks_and_cited_results_follow_a_switch(self):
        self.fence(
            "# How far",
            "reach = dash.speed",
            "    * twice(gap.width)",
            "twice(n) = n * 2",
            "bar.refill = reach / 4",
            "check stays-near: reach < 30",
            "luck = roll(2, 6)",
            "broken = reach +",
            before="<!--\n```formulas\nsecret = 1\n```\n-->\n\n",
        )
        self.render()
        self.assertNotIn("secret", self.page.read_text())
        heads = ["Reach 20", "Bar refill 5", "Stays near Holds: 20 < 30", "Luck 2 to 12, 7 on average"]
        self.assertEqual(self.texts(".formula .rule-head")[:4], heads)
        self.assertRegex(
            self.text(".formulas"), r"^How far Reach 20 reach = dash.speed × twice\(gap.width\) = 10 × 2 twice"
        )
        self.assertIn("Broken No result: ", self.text(".formulas"))
        self.assertEqual(self.text("aside .warning"), "")
        self.choose("wild")
        self.assertIn("The bar refills in 10.", self.text())
        self.assertEqual(self.text("[id='checks/stays-near'] .verdict"), "Fails: 40 < 30")
        self.assertEqual(self.text("aside .warning"), "With these answers, the numbers break 1 check.")

    def test_views_are_drawn_for_the_answer_with_records_by_name_and_text_as_text(self):
        self.write("collections/foes/rat.json", {"name": "<b>Rat</b>", "hp": 3})
        self.write("collections/foes/bat.json", {"name": "Bat", "hp": 5})
        self.fence(
            "table f in collections.foes, n in 1 to 2: f.hp * n * dash.speed", "plot n in 1 to 3: n * dash.speed"
        )
        self.render()
        plot = self.each(".plot", "it.innerHTML")
        self.choose("wild")
        self.assertEqual(self.texts(".formulas tbody tr"), ["Bat 100 200", "<b>Rat</b> 60 120"])
        self.assertNotEqual(self.each(".plot", "it.innerHTML"), plot)
        for width, shown in [(1280, [True, False]), (360, [False, True])]:
            self.emulate(width)
            self.assertEqual(self.each(".plot", "it.offsetHeight > 0"), shown)
        self.assertRegex(self.printed(), r"Bat +100 +200")

    def test_a_stored_result_that_is_out_of_date_says_so(self):
        schema = {"record": {"hp": {"type": "number"}, "bulk": {"type": "number"}}}
        self.write("collections/foes/_collection.json", schema | {"_columns": {"bulk": "hp * 2", "per": "6 / hp"}})
        self.write("collections/foes/rat.json", {"hp": 0, "bulk": 7})
        self.fence("gap.width = 1 + 1")
        self.render()
        self.assertEqual(self.text(".formula .rule-head"), "Gap width 2 The design still has 1")
        self.assertEqual(self.texts("[id='collections.foes.rat'] td"), ["0", "7", "no result"])
        self.assertIn("Out of date in 1 record", self.text())

    def test_since_marks_a_figure_that_moved_under_each_answer(self):
        self.fence("bar.refill = if(dash.speed > 15, gap.width, 3)")
        self.commit()
        self.write(TUNING, FILES[TUNING].replace('"gap.width": 1', '"gap.width": 1.25'))
        self.render("--since", "HEAD")
        for answer, marked in [("calm", []), ("wild", ["1.25"])]:
            self.choose(answer)
            self.assertEqual(self.texts("p .changed[data-address='bar.refill']"), marked)

    def test_emberdeep_shows_the_table_that_the_command_gives(self):
        design = PROJECT / "examples/emberdeep"
        self.render(design)
        self.choose("hard")
        done = self.cli("export", "--records", "--answer=difficulty=hard", str(design))
        exported = json.loads(done.stdout)["collections"]["enemies"]
        shown = dict(
            self.each(
                "tr [data-address^='collections.enemies.'][data-address$='.hp']", "[it.dataset.address, it.textContent]"
            )
        )
        self.assertEqual(shown, {f"collections.enemies.{id}.hp": str(each["hp"]) for id, each in exported.items()})
        self.assertIn("914 gold", self.text())
