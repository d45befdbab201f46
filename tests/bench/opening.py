"""Opens pages in Chromium, in turns, and prints the median seconds of each as JSON: opening.py PAGE..."""

import json
import statistics
import sys
from pathlib import Path

from tests.bench.timing import TURNS
from tests.harness.browsers import chromium

AWAIT_TIMES = """const done = arguments[0];
(function poll() {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  if (!paint || document.body.ariaBusy) setTimeout(poll, 10);
  else done([paint.startTime / 1000, performance.now() / 1000]);
})()"""


def main() -> None:
    times: dict[str, list[list[float]]] = {page: [] for page in sys.argv[1:]}
    with chromium() as browser:
        browser.set_window_size(1280, 900)
        for _ in range(TURNS):
            for page, each in times.items():
                browser.get("about:blank")
                browser.get(Path(page).as_uri())
                each.append(browser.execute_async_script(AWAIT_TIMES))
    medians = [map(statistics.median, zip(*each)) for each in times.values()]
    print(json.dumps([dict(zip(["First screen", "All of the page"], each)) for each in medians]))


if __name__ == "__main__":
    main()
