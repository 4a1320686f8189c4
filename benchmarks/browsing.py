"""The table in real Chromium: how long a click takes to show, and the README's pictures."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.support.site_process import RunningSite, Visitor

from .showcase import LATE_GAME

# From the click until the frame after the page has changed.
_TIMED_CLICK = """([selector, done]) => new Promise((resolve) => {
    const began = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    if (done) document.addEventListener(done, painted, { once: true });
    document.querySelector(selector).dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    if (!done) painted();
})"""


@contextmanager
def at_table(visitor: Visitor, key: str, **options: Any) -> Iterator[Page]:
    visitor.post("/learn/notes/", notes="off")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        context.add_cookies(
            [{"name": name, "value": value, "url": visitor.url} for name, value in visitor.cookies.items()]
        )
        page = context.new_page()
        page.goto(f"{visitor.url}/games/{key}/")
        page.wait_for_selector("#table[data-connected]")
        yield page


def crowded_table(visitor: Visitor) -> str:
    return visitor.host("quick", "quick", "quick", position=json.dumps(LATE_GAME), seed="crowded")


def click_times(site: RunningSite, rounds: int = 20) -> dict[str, float]:
    visitor = Visitor(site.url).as_guest()
    clicks = {
        "pick a piece of track": ("#supply-turnoutLeft", ""),
        "lay it": (".square .choice", "table:frame"),
        "undo": ("#tools button", "table:frame"),
    }
    taken: dict[str, list[float]] = {name: [] for name in clicks}
    with at_table(visitor, crowded_table(visitor)) as page:
        for name in list(clicks) * rounds:
            taken[name].append(page.evaluate(_TIMED_CLICK, clicks[name]))
            page.wait_for_timeout(50)
    return {name: median(times) for name, times in taken.items()}
