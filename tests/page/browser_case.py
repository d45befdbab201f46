"""A test case that opens rendered pages. Any request or console message fails the test.

The browser is Chromium, or Firefox when GECKODRIVER names its driver.
"""

import atexit
import base64
import functools
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.harness import browsers
from tests.harness.package_case import PackageCase

GECKODRIVER = os.environ.get("GECKODRIVER")
needs_emulation = unittest.skipIf(GECKODRIVER, "Firefox's driver emulates no medium, color scheme or narrow screen")

# For a machine that is busy with other work.
PATIENCE_SECONDS = 100

# The page hears of a new size in one frame, fits its tables in the next, and is laid out again in the third.
SETTLE = """const frame = () => new Promise(requestAnimationFrame);
Promise.allSettled([...document.images].map((image) => image.decode()))
  .then(frame).then(frame).then(frame).then(arguments[0])"""
EXACT_NUMBERS = """return arguments[0].map((address) => {
  document.querySelector(`main [role=button][data-address="${address}"]`).click();
  return [address, document.querySelector(".card-head data").value];
})"""


@functools.cache
def shared_browser():
    """With the file of its log."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    log = Path(folder.name) / "browser.log"
    browser = browsers.firefox(GECKODRIVER, log) if GECKODRIVER else browsers.chromium()
    atexit.register(browser.quit)
    browser.set_script_timeout(PATIENCE_SECONDS)
    return browser, log


class BrowserCase(PackageCase):
    def setUp(self):
        super().setUp()
        self.browser, self.log = shared_browser()
        self.pages = []
        self.browser.get("about:blank")
        # Where the last test left it, the pointer would open the card of whatever comes to lie under it.
        pointer = ActionBuilder(self.browser, duration=0)
        pointer.pointer_action.move_to_location(0, 0)
        pointer.perform()
        self.emulate()

    def tearDown(self):
        if GECKODRIVER:
            lines = self.log.read_text().splitlines()
            self.assertEqual([line for line in lines if "JavaScript error" in line and self.scratch.name in line], [])
            return
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = [
            event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"
        ]
        messages = self.browser.get_log("browser")
        self.assertEqual([url for url in asked if not url.startswith(("data:", "about:"))], self.pages)
        self.assertEqual(messages, [])

    def settle(self):
        """Waits for what the page does by frames and observers. A large design may still be built in steps."""
        self.browser.execute_async_script(SETTLE)

    def emulate(self, width=1280, media="", scheme="light"):
        if GECKODRIVER:
            # Its window has a least width.
            width = self.browser.set_window_rect(width=width, height=900)["width"]
        else:
            size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})
        self.until(lambda: abs(self.run_script("return innerWidth") - width) < 30)
        self.settle()

    def visit(self, address):
        self.pages.append(address.partition("#")[0])
        self.browser.get("about:blank")
        self.browser.get(address)
        self.settle()

    def commit(self):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
            subprocess.run(["git", *identity, *command], cwd=self.scratch, check=True, capture_output=True)

    def render(self, *arguments):
        """Opens the page, and gives what the command noted."""
        page = self.scratch / f"page-{len(self.pages)}.html"
        done = self.cli("render", "-o", str(page), *map(str, arguments))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.page = page
        self.visit(page.as_uri())
        return done.stderr

    def printed(self):
        """The text of the page as a PDF on A4, with its columns kept in line."""
        if GECKODRIVER:
            options = PrintOptions()
            options.page_width, options.page_height, options.shrink_to_fit = 21.0, 29.7, False
            encoded = self.browser.print_page(options)
        else:
            # Chromium's driver gives print_page only ten seconds.
            inches = {"paperWidth": 8.27, "paperHeight": 11.69, "preferCSSPageSize": True}
            encoded = self.browser.execute_cdp_cmd("Page.printToPDF", inches)["data"]
        self.settle()
        pdf = base64.b64decode(encoded)
        return subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True).stdout.decode()

    def choose(self, option):
        Select(self.one(f"aside select:has([value='{option}'])")).select_by_value(option)
        self.settle()

    def type_answer(self, number):
        self.run_script("arguments[0].focus(); arguments[0].select()", self.one("aside .answers input"))
        self.press(number)

    def until(self, holds):
        WebDriverWait(self.browser, PATIENCE_SECONDS, poll_frequency=0.05).until(lambda _: holds())

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression):
        """The value of an expression in `it`, for each element that matches."""
        return self.run_script(f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})", selector)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "it.innerText")]

    def text(self, selector="main"):
        return " ".join(self.texts(selector))

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def point_at(self, selector):
        self.run_script("arguments[0].scrollIntoView({block: 'center'})", self.one(selector))
        self.settle()
        ActionChains(self.browser, duration=0).move_to_element(self.one(selector)).perform()
        self.settle()

    def assert_shows_export(self, *arguments):
        """Each number's card has exactly the exported number, and its sentences have that number rounded."""
        ranges = dict(self.each(".numbers .open", "[it.dataset.address, it.textContent.split(' to ')]"))
        choices = [f"--set={key}={sum(map(float, ends)) / 2}" for key, ends in ranges.items()]
        done = self.cli("export", *choices, *map(str, arguments))
        self.assertEqual(bool(self.each(".warning a:not([href*='/'])", "it.href")), done.returncode != 0, done.stderr)
        if done.returncode != 0:
            return
        exported = json.loads(done.stdout)["values"]
        shown = self.each("main .number[data-address]", "[it.dataset.address, it.textContent]")
        exact = self.run_script(EXACT_NUMBERS, list(exported.keys() - ranges.keys()))
        # The last card would cover what the test clicks next.
        self.run_script("document.body.click()")
        self.assertEqual(
            {address: float(number) for address, number in exact},
            {key: exported[key] for key in exported.keys() - ranges.keys()},
        )
        for address, words in shown:
            if address in exported and " to " not in words:
                self.assertAlmostEqual(float(words), exported[address], delta=abs(exported[address]) / 2000)
