"""A test case that opens rendered pages in Chromium. Any request or console message fails the test."""

import json
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from tests.harness.package_case import PackageCase

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


EXACT_NUMBERS = """return arguments[0].map((address) => {
  document.querySelector(`main [role=button][data-address="${address}"]`).click();
  return [address, document.querySelector(".card-head strong").textContent];
})"""


class BrowserCase(PackageCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS.split() + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.pages = []
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.emulate()

    def tearDown(self):
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        asked = [
            event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"
        ]
        self.assertEqual([url for url in asked if not url.startswith("data:")], self.pages)
        self.assertEqual(self.browser.get_log("browser"), [])

    def emulate(self, width=1280, media="screen", scheme="light"):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})

    def render(self, *arguments):
        """Opens the page, and gives what the command noted."""
        page = self.scratch / f"page-{len(self.pages)}.html"
        done = self.cli("render", "-o", str(page), *map(str, arguments))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.pages.append(page.as_uri())
        self.browser.get(page.as_uri())
        return done.stderr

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

    def point_at(self, selector):
        self.run_script("arguments[0].scrollIntoView({block: 'center'})", self.one(selector))
        ActionChains(self.browser, duration=0).move_to_element(self.one(selector)).perform()

    def assert_shows_export(self, *arguments):
        """Each number's card has exactly the exported number, and its sentences have that number rounded."""
        ranges = dict(self.each(".numbers .open", "[it.dataset.address, it.textContent.split(' to ')]"))
        choices = [f"--set={key}={sum(map(float, ends)) / 2}" for key, ends in ranges.items()]
        done = self.cli("export", *choices, *map(str, arguments))
        self.assertEqual(bool(self.text("aside .answers > .complaint")), done.returncode != 0, done.stderr)
        if done.returncode != 0:
            return
        exported = json.loads(done.stdout)["values"]
        shown = self.each("main .number[data-address]", "[it.dataset.address, it.textContent]")
        exact = self.run_script(EXACT_NUMBERS, list(exported.keys() - ranges.keys()))
        self.assertEqual(
            {address: float(number) for address, number in exact},
            {key: exported[key] for key in exported.keys() - ranges.keys()},
        )
        for address, words in shown:
            if address in exported and " to " not in words:
                self.assertAlmostEqual(float(words), exported[address], delta=abs(exported[address]) / 2000)
