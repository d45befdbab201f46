"""The page on a phone, on paper, at a great size, and for readers with other needs."""

import os
import re
import unittest
from pathlib import Path

from selenium.webdriver.common.keys import Keys

from tests.harness.package_case import PROJECT, TUNING
from tests.page.browser_case import BrowserCase, needs_emulation

AXE = os.environ.get("AXE")
RUN_AXE = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
  arguments[0](violations.flatMap(({id, nodes}) => nodes.slice(0, 3).map(({html}) => `${id}: ${html}`))))"""
EVERY_FORM = """## עברית

- שלום `dash.speed`

Mark[^a] <kbd>X</kbd> $a^2$ [link](#dash)

[^a]: Note

> [!TIP]
> Tip

<details><summary>Why</summary>So</details>

- [x] Done
"""


class Access(BrowserCase):
    def add_wide_tables(self, rows=1):
        """Gives the numbers in them, which all differ."""
        numbers = [[1234567 + 100 * row + column for column in range(30)] for row in range(rows)]
        for row, cells in enumerate(numbers):
            self.write(f"collections/foes/foe-{row}.json", {f"measure_{n}": cell for n, cell in enumerate(cells)})
        lines = [
            ["Kind", *(f"Heading{n}" for n in range(20))],
            ["-"] * 21,
            ["Owl", *(f"7654.{n}25" for n in range(20))],
        ]
        self.say("\n".join(f"| {' | '.join(line)} |" for line in lines))
        return [str(cell) for cells in numbers for cell in cells] + lines[2][1:]

    @unittest.skipUnless(AXE, "AXE names axe-core's script, which scripts/test-page --all installs")
    @needs_emulation
    def test_axe_finds_nothing(self):
        self.say(EVERY_FORM)
        for design in [self.root, *(path.parent for path in sorted(PROJECT.glob("examples/*/personalization.json")))]:
            self.render(design)
            self.browser.execute_cdp_cmd("Runtime.evaluate", {"expression": Path(AXE).read_text()})
            for width, scheme in [(1280, "light"), (360, "dark")]:
                with self.subTest(design.name, width=width):
                    self.emulate(width, scheme=scheme)
                    self.assertEqual(self.browser.execute_async_script(RUN_AXE), [])

    def test_a_wide_table_keeps_both_its_labels_on_a_phone(self):
        self.add_wide_tables(rows=40)
        self.emulate(width=360)
        self.render()
        self.run_script("document.querySelectorAll('.scroller').forEach((box) => box.scrollTo(400, 400))")
        offset = "Math.round(it.getBoundingClientRect().{0} - it.closest('.scroller').getBoundingClientRect().{0})"
        self.assertEqual(set(self.each(".scroller tr > :first-child", offset.format("left"))), {0})
        self.assertEqual(set(self.each("[id='collections.foes'] ~ .scroller thead th", offset.format("top"))), {0})

    @needs_emulation
    def test_text_at_twice_its_size_fits_a_phone(self):
        self.emulate(width=360)
        for example in sorted(PROJECT.glob("examples/*/manifest.json")):
            with self.subTest(example.parent.name):
                self.render(example.parent)
                self.run_script("document.documentElement.style.fontSize = '200%'")
                self.assertEqual(self.each("html", "it.scrollWidth - it.clientWidth"), [0])

    def test_the_open_drawer_holds_the_focus_and_gives_it_back(self):
        self.emulate(width=360)
        self.render()
        self.one(".bar button").send_keys(Keys.ENTER)
        for _ in range(12):
            self.press(Keys.TAB)
            self.assertEqual(self.each("aside", "it.contains(document.activeElement)"), [True])
        self.assertEqual(self.each("main", "it.inert"), [True])
        self.press(Keys.ESCAPE)
        self.assertEqual((self.text(":focus"), self.each("main", "it.inert")), ("Contents", [False]))

    def test_text_has_its_own_direction_and_language(self):
        self.write("06-he.md", "# עברית\n\nשלום `dash.speed`\n\n- אחד\n\n> שתיים\n\nHello\n")
        self.write("07-fr.md", "---\nlang: fr\n---\n# Français\n")
        self.render()
        self.assertEqual(self.each("[lang]", "it.lang"), ["en", "he", "fr"])
        directions = self.each("[lang=he] :is(h2, p, li)", "getComputedStyle(it).direction")
        self.assertEqual(directions, ["rtl", "rtl", "rtl", "rtl", "rtl", "ltr"])

    def test_paper_has_every_number_of_a_wide_table_whole_and_the_screen_is_as_before(self):
        numbers = self.add_wide_tables(rows=2)
        self.write("06-more.md", "<details><summary>Why</summary>Because</details>\n")
        self.render()
        before = self.text()
        printed = self.printed()
        self.assertEqual(set(numbers) - set(printed.split()), set())
        self.assertEqual([line for line in printed.splitlines() if "12346" in line and "Foe" not in line], [])
        self.assertIn("Because", printed)
        self.assertEqual(self.text(), before)

    def test_a_long_formula_fits_a_phone_and_is_whole_on_paper(self):
        terms = [str(number) for number in range(7001, 7041)]
        self.say(f"So ${' + '.join(terms[:20])}$ and\n\n$$\n{' + '.join(terms[20:])}\n$$")
        self.emulate(width=360)
        self.render()
        self.assertEqual(self.each("html", "it.scrollWidth - it.clientWidth"), [0])
        self.assertEqual(sorted(re.findall(r"70\d\d", self.printed())), terms)

    def test_a_large_design_is_searched_linked_and_printed_whole(self):
        self.write(TUNING, {"values": {f"unit{number}.cost": number for number in range(3100)}})
        self.render()
        self.press("/", "unit3099.cost", Keys.ENTER)
        self.assertEqual(self.text("tr:focus"), "unit3099.cost 3099")
        self.assertLess(sum(self.each(".numbers tr", "it.offsetHeight > 0")), 300)
        self.visit(f"{self.page.as_uri()}#values.unit2500.cost")
        self.until(lambda: self.each(":target", "Math.abs(it.getBoundingClientRect().top - 400) < 400") == [True])
        self.visit(self.page.as_uri())
        self.assertEqual(len(set(re.findall(r"unit\d+\.cost", self.printed()))), 3100)
