"""The page of every example, on every kind of screen."""

import itertools
import json

from selenium.webdriver.support.select import Select

from tests.harness.package_case import PROJECT
from tests.page.browser_case import BrowserCase, needs_emulation

EXAMPLES = sorted(path.parent for path in (PROJECT / "examples").glob("*/manifest.json"))
TOWER = PROJECT / "examples/tower-rooms"
UNDECIDED_RULES = {"fenlight": {"rules.no-stun-lock": "Waits for a number"}}


def luminance(color):
    channels = [int(part) / 255 for part in color.strip("rgb()").split(",")]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear))


class Examples(BrowserCase):
    def test_each_reads_without_a_raw_citation_or_a_dead_link(self):
        self.assertGreaterEqual(len(EXAMPLES), 2)
        for example in EXAMPLES:
            with self.subTest(example.name):
                self.assertEqual(self.render(example), "")
                self.assertEqual(self.text("h1"), json.loads((example / "manifest.json").read_text())["title"])
                self.assertIn(self.text(".fantasy")[:40], (example / "01-overview.md").read_text())
                self.assertEqual([code for code in self.texts(".part > p code, .test code") if "." in code], [])
                self.assertNotRegex(self.text(), r"`|undefined|NaN|\[object|DELEGATED:|PERSONALIZATION:|RULESET:")
                ids = self.each("[id]", "it.id")
                self.assertEqual(len(ids), len(set(ids)))
                self.assertLessEqual(set(self.each("a", "it.getAttribute('href')")), {f"#{each}" for each in ids})
                undecided = self.each(".fails, .unknown", "[it.closest('[id]').id, it.textContent]")
                self.assertEqual(dict(undecided), UNDECIDED_RULES.get(example.name, {}))

    @needs_emulation
    def test_each_fits_a_phone_a_desk_and_paper_in_readable_colors(self):
        for example in EXAMPLES:
            self.render(example)
            for width, media, scheme in [(320, "screen", "light"), (1280, "screen", "dark"), (660, "print", "dark")]:
                with self.subTest(example.name, width=width):
                    self.emulate(width, media, scheme)
                    self.assertEqual(self.each("html", "it.scrollWidth - it.clientWidth"), [0])
                    self.assertEqual(self.one("aside").is_displayed(), media == "screen")
                    paper = luminance(*self.each("body", "getComputedStyle(it).backgroundColor"))
                    self.assertEqual(paper < 0.5, (media, scheme) == ("screen", "dark"))
                    for ink in set(self.each("main :is(p, a, dt, .number, .verdict)", "getComputedStyle(it).color")):
                        dark, light = sorted([paper, luminance(ink)])
                        self.assertGreaterEqual((light + 0.05) / (dark + 0.05), 4.5, ink)

    def test_every_combination_of_answers_shows_the_numbers_that_export_gives(self):
        for example in [each for each in EXAMPLES if (each / "personalization.json").exists()]:
            self.render(example)
            questions = json.loads((example / "personalization.json").read_text())["questions"]
            choices = [[(each["id"], option["id"]) for option in each["options"]] for each in questions]
            for answers in itertools.product(*choices):
                with self.subTest(example.name, answers=answers):
                    for place, (_, option) in enumerate(answers, 1):
                        Select(self.one(f"aside .switch:nth-of-type({place}) select")).select_by_value(option)
                    self.assert_shows_export(example, *(f"--answer={key}={option}" for key, option in answers))

    def test_citations_read_as_what_they_name(self):
        self.render(TOWER)
        for sentence in [
            "The ringer holds 3 cards from cards.",
            "the bell can take 12 of them",
            "The card Bell Foundry mends it more",
            "Only Tin mouse comes",
            "RULESET · FIRST NIGHT · PLAY STARTS HERE",
            "GIVEN day, 10 bricks and an empty plot WHEN the stairs card is played on that plot THEN the room lands",
            "Every ledge in reach Holds: 2.5 > 2",
            "Holds tower.columns × room.tiles × tile.size = screen.width 5 × 8 × 16 = 640",
            "What becomes of the rest? It is lost.",
        ]:
            self.assertIn(sentence, self.text())
        swatches = self.each("a[href='#palette.tower.brass'] .swatch", "it.style.backgroundColor")
        self.assertEqual(set(swatches), {"rgb(227, 176, 75)"})
        self.assertEqual(self.each(".grid", "it.querySelectorAll('span').length"), [64, 64])
        self.assertEqual(self.each("figure img", "it.naturalWidth > 0"), [True])
