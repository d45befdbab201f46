"""What a reader does: pointing, answering, sorting, searching, and all of it by keyboard."""

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests.harness.package_case import TUNING
from tests.page.browser_case import BrowserCase

SPEED = "p [data-address='dash.speed']"
IS_ON_THE_LINE_OF_WHAT_FOLLOWS = """{
  const next = new Range();
  next.setStart(it.nextSibling, 0);
  next.setEnd(it.nextSibling, 1);
  return next.getBoundingClientRect().left >= it.getBoundingClientRect().right - 1;
}"""
QUESTIONS = [
    {
        "id": "pace",
        "prompt": "How fast?",
        "type": "choice",
        "default": "calm",
        "options": [
            {"id": "calm", "label": "Calm", "sets": {"dash.speed": 10}},
            {"id": "wild", "label": "Wild", "sets": {"dash.speed": 20}},
            {"id": "crawl", "label": "Crawl", "sets": {"dash.speed": 8, "dash.duration": 0.1}},
        ],
    },
    {"id": "wait", "prompt": "How long a wait?", "type": "number", "default": 0.5, "sets": "dash.cooldown"},
]


class Using(BrowserCase):
    def add_foes(self):
        schema = {"name": {"type": "string"}, "health": {"type": "integer"}, "speed": {"type": "number", "open": True}}
        self.write("collections/foes/_collection.json", {"record": schema})
        self.write("collections/foes/bat.json", {"name": "Vampire Bat", "health": 10, "speed": None})
        self.write("collections/foes/moth.json", {"name": "Éclair Moth"})
        self.write("collections/foes/rat.json", {"name": "Rat", "health": 9})
        text = (self.root / TUNING).read_text()
        self.write(
            TUNING, text.replace('"rules": {', '"rules": {"chase": "collections.foes.bat.speed == dash.speed / 3",')
        )
        self.write("personalization.json", {"questions": QUESTIONS})

    def test_a_decision_a_range_and_a_guess_look_different_without_color(self):
        self.render()
        marks = "[getComputedStyle(it).backgroundImage, getComputedStyle(it, '::before').content].join()"
        looks = [self.each(f"p [data-address='{key}']", marks)[0] for key in ("gap.width", "dash.speed", "bar.refill")]
        self.assertEqual(len(set(looks)), 3)

    def test_pointing_at_a_number_tells_its_name_range_and_rules(self):
        self.render()
        self.point_at(SPEED)
        self.assertRegex(self.text(".card"), r"^dash.speed 12 .* 8 to 20 Rules Covers the gap Holds: 1.8 ≥ 1$")

    def test_a_card_opens_and_closes_by_keyboard(self):
        self.render()
        self.press(Keys.TAB, Keys.ENTER, Keys.TAB, Keys.TAB, Keys.TAB)
        for key in (Keys.ENTER, Keys.SPACE):
            self.press(key)
            self.assertIn("dash.speed 12", self.text(".card:focus"))
            self.press(Keys.ESCAPE)
            self.assertFalse(self.one(".card").is_displayed())
        self.press(Keys.ENTER, Keys.TAB, Keys.TAB, Keys.TAB)
        self.assertEqual(self.each(":focus", "it.dataset.address"), ["dash.duration"])

    def test_answers_change_numbers_pins_and_rules_in_place(self):
        self.add_foes()
        self.say("> PERSONALIZATION: pace\n> A bat flies at `collections.foes.bat.speed`.")
        self.render("--answer", "pace=wild")
        self.assertIn("A bat flies at 6.667.", self.text())
        self.assert_shows_export("--answer=pace=wild")
        Select(self.one(".passage select")).select_by_value("calm")
        self.assertIn("A dash moves at 10 for 0.15", self.text())
        self.assertEqual(set(self.each("select", "it.value")), {"calm"})
        self.assert_shows_export()
        self.choose("crawl")
        self.assertEqual(self.texts(".rules .fails"), ["Fails: 0.8 ≥ 1"])
        self.assert_shows_export("--answer=pace=crawl")

    def test_answers_reach_through_a_chain_of_formulas_up_to_a_range(self):
        values = {"dash.speed": 12, "dash.duration": 0.3, "dash.cooldown": 0.6, "gap.width": 1}
        ranges = {"dash.speed": [8, 20], "dash.duration": [0.1, 0.3], "dash.cooldown": [0.3, 1.5], "bar.refill": [0, 9]}
        rules = {
            "refill": "bar.refill == floor(max(dash.reach, 1) / dash.cooldown) - -0.1",
            "reach": "dash.reach == dash.speed * dash.duration",
        }
        self.write(
            TUNING, {"values": values, "open": {"bar.refill": 3, "dash.reach": None}, "ranges": ranges, "rules": rules}
        )
        self.write("personalization.json", {"questions": QUESTIONS})
        self.render()
        self.point_at(SPEED)
        self.assertIn("Reach Holds: 3 = 10 × 0.3", self.text(".card"))
        for option, refill in [("crawl", "2.1"), ("wild", "12.1"), ("calm", "6.1")]:
            self.choose(option)
            self.assertIn(f"The bar refills in {refill}.", self.text())
            self.assertEqual("bar.refill leaves its range" in self.text("aside"), option == "wild")
            self.assert_shows_export(f"--answer=pace={option}")

    def test_a_number_answer_outside_its_range_is_not_taken(self):
        self.add_foes()
        self.render()
        self.type_answer("1.25")
        self.assert_shows_export("--answer=wait=1.25")
        self.type_answer("7")
        self.assertIn("Type a number from 0.3 to 1.5. The page still shows 1.25.", self.text("aside"))
        self.assertIn("ready again after 1.25.", self.text())

    def test_columns_and_checks_follow_links_sums_and_answers(self):
        self.add_foes()
        member = {"foe": {"type": "link", "to": "foes"}, "count": {"type": "integer"}}
        schema = {
            "record": {"foes": {"type": "list", "of": member}, "boss": {"type": "link", "to": "foes"}},
            "_columns": {"bulk": "sum(foes, count * foe.health)", "rush": "boss.speed * 3", "threat": "bulk + rush"},
            "_checks": {"beatable": "threat < 45"},
        }
        self.write("collections/waves/_collection.json", schema)
        foes = [{"foe": "bat", "count": 2}, {"foe": "rat", "count": 1}]
        self.write("collections/waves/first.json", {"foes": foes, "boss": "bat"})
        self.write("collections/waves/second.json", {"foes": [{"foe": "moth", "count": 1}]})
        self.render()
        self.assertEqual(self.texts("[id='collections.waves.first'] .numeric"), ["29", "10", "39"])
        self.assertEqual(self.texts("[id='collections.waves.second'] .numeric"), ["", "", ""])
        self.assertIn("Beatable threat < 45 Holds for 1 record", self.text())
        self.choose("wild")
        self.assertEqual(self.texts("[id='collections.waves.first'] .numeric"), ["29", "20", "49"])
        self.assertIn("Fails for First (49 < 45)", self.text())

    def test_a_column_says_which_typed_answer_it_was_computed_for(self):
        self.add_foes()
        columns = {"rest": "health * dash.cooldown * dash.speed", "run": "health * dash.speed"}
        self.write("collections/traps/_collection.json", {"_columns": columns})
        self.write("collections/traps/pit.json", {"health": 2})
        self.render()
        self.choose("wild")
        self.assertEqual(
            self.texts("[id='collections.traps.pit'] td, .for-others, aside .warning"), ["", "2", "20", "40"]
        )
        self.type_answer("1")
        self.assertEqual(self.texts(".for-others"), ["20"])
        self.assertEqual(self.text("aside .warning"), "What has a * was computed for “How long a wait?” 0.5.")

    def test_past_the_count_of_combinations_a_result_keeps_the_opening_answer(self):
        keys = [f"k.v{index}" for index in range(9)]
        self.write(TUNING, {"values": dict.fromkeys(keys, 1), "ranges": {key: [1, 2] for key in keys}})
        questions = [
            {"id": key[2:], "prompt": key, "type": "choice", "default": f"{key[2:]}-1"}
            | {"options": [{"id": f"{key[2:]}-{n}", "label": str(n), "sets": {key: n}} for n in (1, 2)]}
            for key in keys
        ]
        self.write("personalization.json", {"questions": questions})
        self.write("collections/traps/_collection.json", {"_columns": {"all": " + ".join(keys), "last": keys[-1]}})
        self.write("collections/traps/pit.json", {})
        self.render()
        self.choose("v7-2")
        self.choose("v8-2")
        self.assertEqual(self.texts("[id='collections.traps.pit'] td"), ["10", "2"])
        self.assertEqual(self.texts(".for-others, aside .warning"), ["What has a * was computed for “k.v8” 1.", "10"])

    def test_answers_are_in_the_address_and_stay_when_going_back(self):
        self.add_foes()
        self.render()
        self.one("aside a[href='#rules']").click()
        self.choose("wild")
        link = self.browser.current_url
        self.assertEqual(link, f"{self.page.as_uri()}?pace=wild&wait=0.5#rules")
        self.browser.back()
        self.until(lambda: self.browser.current_url == link.removesuffix("#rules"))
        self.visit(link)
        self.assertIn("A dash moves at 20", self.text())
        self.assertEqual(self.each(":target", "it.id"), ["rules"])
        self.visit(f"{self.page.as_uri()}?pace=gone&wait=1.25")
        self.assertIn("A dash moves at 10 for 0.15, and clears 1. It is ready again after 1.25", self.text())
        self.assertIn("“How fast?” is not offered, so the page shows Calm.", self.text("aside .warning"))

    def test_contents_order_and_search_results_follow_a_switch(self):
        self.add_foes()
        self.write("collections/foes/rat.json", {"name": "Rat", "speed": 5})
        self.say("## Top speed `dash.speed`")
        self.render()
        self.press("/", "moves at")
        self.choose("crawl")
        self.assertIn("Top speed 8", self.texts("aside nav a"))
        self.assertIn("moves at 8 for", self.text(".results"))
        self.one("[id='collections.foes'] ~ .scroller th:nth-child(3) button").send_keys(Keys.ENTER)
        for option, first in [("wild", "Rat"), ("calm", "Vampire Bat")]:
            self.choose(option)
            self.assertEqual(self.texts("[id='collections.foes'] ~ .scroller tbody th")[0], first)

    def test_a_phone_keeps_the_warning_in_view(self):
        self.add_foes()
        self.write("collections/traps/_collection.json", {"_checks": {"fair": "dash.speed > 9"}})
        self.write("collections/traps/pit.json", {})
        self.emulate(width=360)
        self.render("--answer=pace=crawl")
        self.point_at("#numbers")
        self.assertEqual(self.text("aside .warning"), "With these answers, the numbers break 1 rule and 1 check.")
        self.assertEqual(
            self.each("aside .warning", "it.contains(document.elementFromPoint(99, innerHeight - 9))"), [True]
        )

    def test_search_finds_headings_of_columns_and_typed_marks_and_back_returns(self):
        self.write("collections/foes/rat.json", {"swim_depth": 3})
        self.say(
            "Line.\n\n" * 60
            + "The fox’s “leap” is 3–4 tiles.\n\n<details><summary>Why</summary>Hidden depths</details>"
        )
        self.render()
        for typed in ["swim depth", "verb limit", 'fox\'s "leap" 3-4', "FOX’S", "why", "hidden depths"]:
            self.press("/", typed)
            self.assertEqual(len(self.texts(".results mark")), 1, typed)
            self.one("aside .bar a").send_keys(Keys.SHIFT)
        self.press("/", Keys.ENTER)
        self.assertIn("Hidden depths", self.text(":focus"))
        self.assertGreater(self.run_script("return scrollY"), 1000)
        self.browser.back()
        self.until(lambda: self.run_script("return scrollY") == 0)
        self.assertEqual(self.browser.current_url, self.page.as_uri())

    def test_a_heading_has_a_link_to_itself(self):
        self.render()
        self.one("[id='02-mechanics/dash'] a").send_keys(Keys.ENTER)
        self.visit(self.browser.current_url)
        self.assertEqual(self.texts(":target"), ["Dash"])

    def test_a_table_sorts_up_down_and_back_with_gaps_last(self):
        self.add_foes()
        self.render()
        table = "[id='collections.foes'] ~ .scroller"
        for column, names in [
            (2, ["Rat", "Vampire Bat", "Éclair Moth"]),
            (2, ["Vampire Bat", "Rat", "Éclair Moth"]),
            (2, ["Vampire Bat", "Éclair Moth", "Rat"]),
            (1, ["Éclair Moth", "Rat", "Vampire Bat"]),
        ]:
            self.one(f"{table} thead th:nth-child({column}) button").send_keys(Keys.ENTER)
            self.assertEqual(self.texts(f"{table} tbody th"), names)

    def test_a_full_stop_stays_on_the_line_of_its_number(self):
        self.say(" ".join(f"{'o' * (length % 7)} `dash.speed`." for length in range(200)))
        self.emulate(width=360)
        self.render()
        self.assertEqual(set(self.each("p:last-child > .number", IS_ON_THE_LINE_OF_WHAT_FOLLOWS)), {True})

    def test_a_long_table_keeps_its_headings_in_view(self):
        for number in range(60):
            self.write(f"collections/foes/foe-{number}.json", {"health": number})
        self.render()
        self.point_at("[id='collections.foes.foe-40']")
        heading = "[id='collections.foes'] ~ .scroller thead th"
        self.until(lambda: self.each(heading, "it.getBoundingClientRect().top") == [0, 0])

    def test_search_finds_words_and_cited_names_on_a_phone(self):
        self.add_foes()
        self.emulate(width=360)
        self.render()
        self.assertFalse(self.one("aside nav").is_displayed())
        self.press("/", "ECLAIR", Keys.ENTER)
        self.assertEqual(self.text(":focus"), "Éclair Moth")
        self.assertFalse(self.one("aside nav").is_displayed())
        self.press("/", "bar.refill ready", Keys.ENTER)
        self.assertIn("The bar refills in 3.", self.text("p:focus"))
        self.press("/", "vampire")
        self.assertEqual(self.texts(".results li"), ["Foes Vampire Bat · 10 · 3.333"])
        self.press(Keys.ENTER, "/", "zeppelin")
        self.assertEqual(self.text("[role=search]"), "0 results")
