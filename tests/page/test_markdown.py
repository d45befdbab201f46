"""What GitHub adds to Markdown."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.page.browser_case import BrowserCase, needs_emulation

TARGET = "document.getElementById(decodeURIComponent(it.hash.slice(1)))"


def svg(width, inside=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9">{inside}</svg>'


class Markdown(BrowserCase):
    def test_footnotes_follow_their_chapter_in_the_order_of_their_marks(self):
        self.say(
            "[^b]: Slowly\n[^A]: At `dash.speed`,\nor less.\n\n    Or more.\n\n[^idle]: Unmarked\n\n"
            "Gaps[^a] widen[^b], twice[^a], [^none]."
        )
        self.render()
        self.assertIn("Gaps1 widen2, twice1, [^none].", self.text())
        notes = [text.replace(" ↩\ufe0e", "") for text in self.texts(".footnotes > li")]
        self.assertEqual(notes, ["At 12, or less. Or more.", "Slowly", "Unmarked"])
        self.assertEqual(self.each(".note-mark a", f"{TARGET}.textContent.slice(0, 2)"), ["At", "Sl", "At"])
        self.assertEqual(self.each(".footnotes a", f"{TARGET}.textContent"), ["1", "1", "2"])

    def test_alerts_and_bars_in_cells(self):
        self.say(
            "> [!NOTE]\n> Mind `gap.width`.\n\n> [!warning]\n>\n> - Hot\n\n> [!TIP] Not one\n\n"
            "| Keys |\n| - |\n| `a\\|b` c\\|d |\n\n`e\\|f`"
        )
        self.render()
        self.assertEqual(self.texts(".alert"), ["NOTE Mind 1.", "WARNING Hot"])
        self.assertIn("[!TIP] Not one Keys a|b c|d e\\|f", self.text())

    def test_html_nests_markdown_and_keeps_citations_tags_and_unknown_tags(self):
        self.say(
            "<details>\n<summary>Up to `dash.speed`</summary>\n\n- Press <kbd>X</kbd>, H<sub>2</sub>O\n</details>\n\n"
            "After, <player name> holds List<Foe>.\n\n"
            "<table>\n  <tr><td colspan=2>2*3*4\n\n**Bold**\n\n</td></tr>\n</table>\n\n"
            "<pre>\n  *a*\n\n  b\n</pre>\n\n"
            '<h1 align="center" id="images">Centred</h1>\n\n<a href="#images">Go</a>\n\n'
            "> <div>Boxed</div>\n> DELEGATED: Free."
        )
        self.render()
        self.assertIn("Up to 12 After, <player name> holds List<Foe>.", self.text())
        self.assertEqual(self.each("details li :is(kbd, sub)", "it.textContent"), ["X", "2"])
        self.assertEqual(self.texts(".scroller td[colspan] strong"), ["Bold"])
        self.assertEqual(self.text("td[colspan]"), "2*3*4 Bold")
        self.assertIn("  *a*\n\n  b\n", self.each("pre", "it.textContent"))
        self.assertEqual(self.each("p > a:only-child", f"[{TARGET}.tagName, {TARGET}.align]"), [["H2", "center"]])
        self.assertEqual(self.texts(".delegated p"), ["Free."])

    def test_html_embeds_pictures_of_the_package_but_none_from_a_comment(self):
        for name, width in [("art/a b.svg", 11), ("dark.svg", 22), ("secret.svg", 33)]:
            self.write(name, svg(width))
        self.say(
            '<p align="center"><img alt="Map" width="50"\n SRC="./art/a%20b.svg?raw=true"></p>\n\n'
            '<picture><source media="(min-width: 1px)" srcset="dark.svg 1x"><img src="art/a b.svg"></picture>\n\n'
            '<div><!-- <img src="secret.svg"> the twist --></div>\n\n[^a]: Note <!-- the twist -->'
        )
        self.render()
        self.assertEqual(self.each("img", "[it.alt, it.naturalWidth, it.width]"), [["Map", 11, 50], ["", 22, 22]])
        self.assertNotRegex(self.page.read_text(), "secret.svg|the twist")

    def test_nothing_of_the_package_runs_or_asks_a_server(self):
        asked = []

        class Recorder(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

        server = self.enterContext(HTTPServer(("127.0.0.1", 0), Recorder))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/x.png"
        self.write("linked.svg", svg(9, f'<image href="{url}"/><style>@import "{url}";</style>'))
        lines = [
            f'<img src="{url}" srcset="{url} 2x" onerror="document.title = 1"> ![]({url}) ![](linked.svg)',
            f'<picture><source srcset="{url}"><img src="linked.svg" srcset="{url}"></picture>',
            f'<div style="background: url({url})" class="card" data-address="x" onclick="x()">Styled</div>',
            f'<table background="{url}"><tr><td>Cell</td></tr></table>',
            f'<div><style>@import "{url}";</style><link rel="stylesheet" href="{url}"><base href="{url}"></div>',
            f'<svg><image href="{url}"/></svg> <video poster="{url}"></video> <iframe src="{url}"></iframe>',
            f'<a href="javascript:x()" ping="{url}">Link</a> <meta http-equiv="refresh" content="0;url={url}">',
            rf"$\href{{{url}}}{{a}}$ $\includegraphics{{{url}}}$",
        ]
        self.say("\n\n".join(lines))
        self.render()
        self.assertEqual((asked, self.browser.title), ([], "Hop"))
        made = "main :is(style, link, base, svg, video, iframe, meta, source, .card, [onclick], [data-address=x])"
        self.assertEqual(self.each(made, "it.outerHTML"), [])
        values = self.each("main :not(.outward)", "[...it.attributes].map((each) => each.value).join()")
        self.assertEqual([value for value in values if url in value or "javascript" in value], [])

    def test_mathematics_is_mathml_and_prices_are_not_mathematics(self):
        self.say(
            "So $v = d_1 / t_1$, $`a*b*c`$ and $\\nonsense$.\n\nIt costs $5 or $10, $3/$4, or $`dash.speed` in US$.\n\n"
            "$$\nx\n- y\n$$\n\n```math\n\\frac{1}{2}\n```\n\nThen $$z$$ ends."
        )
        self.render()
        shown = self.each("math", "[it.textContent, it.getAttribute('display')]")
        self.assertEqual(shown, [["v=d1/t1", None], ["a∗b∗c", None], ["x−y", "block"], ["12", "block"], ["z", "block"]])
        self.assertIn("and $\\nonsense$. It costs $5 or $10, $3/$4, or $12 in US$.", self.text())

    def test_a_library_is_only_in_the_page_that_needs_it(self):
        for text, libraries in [
            ("$5 or $10, `<b>$a$`, 1 < 2, <https://example.org> <!-- <b>$a$ -->\n\n```sh\n$$ <b>\n```", []),
            ("Press <kbd>X</kbd>.", ["DOMPurify"]),
            ("- $a$", ["KaTeX"]),
            ("$`a`$", ["KaTeX"]),
            ("```math\na\n```", ["KaTeX"]),
        ]:
            self.say(text)
            self.cli("render", "-o", str(self.scratch / "page.html"))
            page = (self.scratch / "page.html").read_text()
            self.assertEqual([name for name in ("DOMPurify", "KaTeX") if f"includes {name}" in page], libraries, text)

    @needs_emulation
    def test_a_picture_gets_a_light_ground_in_the_dark_unless_it_has_a_dark_form(self):
        self.write("map.svg", svg(9))
        source = '<source media="(prefers-color-scheme: dark)" srcset="map.svg">'
        self.say(f'![](map.svg) <picture>{source}<img src="map.svg"></picture>')
        self.emulate(scheme="dark")
        self.render()
        self.assertEqual(
            self.each("img", "getComputedStyle(it).backgroundColor"), ["rgb(233, 231, 226)", "rgba(0, 0, 0, 0)"]
        )
